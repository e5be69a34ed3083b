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
        self.rows[0].iter().any(|square| square.is_some())
    }

    /// The numbers of the full rows, from the top down.
    pub fn full_rows(&self) -> Vec<usize> {
        let mut full = Vec::new();
        for row in 0..ROWS {
            if self.rows[row].iter().all(|square| square.is_some()) {
                full.push(row);
            }
        }
        full
    }

    /// Every row above row `gone` moves down. The rows below it keep their numbers.
    pub fn remove_row(&mut self, gone: usize) {
        for row in (0..gone).rev() {
            self.rows[row + 1] = self.rows[row];
        }
        self.rows[0] = [None; COLS];
    }
}
