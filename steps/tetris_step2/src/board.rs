//! The well and its rules.

use crate::piece::{Kind, Piece};
use crate::settings::*;

#[derive(Debug)]
pub struct Board {
    /// The locked squares. The falling piece is not among them.
    pub rows: [[Option<Kind>; COLS]; ROWS],
}

impl Board {
    pub fn new() -> Board {
        Board {
            rows: [[None; COLS]; ROWS],
        }
    }

    fn is_free(&self, col: i32, row: i32) -> bool {
        // Check the walls first, because they continue above the well.
        if col < 0 || col >= COLS as i32 || row >= ROWS as i32 {
            return false;
        }
        row < 0 || self.rows[row as usize][col as usize].is_none()
    }

    pub fn fits(&self, piece: Piece) -> bool {
        for (col, row) in piece.positions() {
            if !self.is_free(col, row) {
                return false;
            }
        }
        true
    }

    pub fn add(&mut self, piece: Piece) {
        for (col, row) in piece.positions() {
            // The grid has no place for a square above the well.
            if row >= 0 {
                self.rows[row as usize][col as usize] = Some(piece.kind);
            }
        }
    }

    pub fn is_past_the_line(&self) -> bool {
        for square in self.rows[0] {
            if square.is_some() {
                return true;
            }
        }
        false
    }
}
