//! The board and its rules. Nothing here knows about pixels or keys.

use kit::Dice;
use rand::RngExt;

use crate::settings::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Star {
    Dark,
    Lit,
}

#[derive(Debug)]
pub struct Board {
    /// `stars[row][col]`, from the top left.
    pub stars: [[Star; COLS]; ROWS],
}

impl Board {
    /// Starts from a solved board and flips at random, so the result can always be solved.
    pub fn new(dice: &mut Dice) -> Board {
        let mut board = Board {
            stars: [[Star::Lit; COLS]; ROWS],
        };
        while board.is_solved() {
            for _ in 0..SCRAMBLES {
                board.flip(dice.random_range(0..ROWS), dice.random_range(0..COLS));
            }
        }
        board
    }

    /// Flips one star, and those above, below and beside it.
    pub fn flip(&mut self, at_row: usize, at_col: usize) {
        for row in 0..ROWS {
            for col in 0..COLS {
                if row.abs_diff(at_row) + col.abs_diff(at_col) <= 1 {
                    self.stars[row][col] = match self.stars[row][col] {
                        Star::Dark => Star::Lit,
                        Star::Lit => Star::Dark,
                    };
                }
            }
        }
    }

    pub fn is_solved(&self) -> bool {
        self.stars == [[Star::Lit; COLS]; ROWS]
    }
}
