//! The board and its rules. Nothing here knows about pixels or keys.

use kit::Dice;
use rand::RngExt;

use crate::settings::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    Closed,
    Flagged,
    Open,
}

/// Both grids are `[row][col]`, from the top left.
#[derive(Debug)]
pub struct Board {
    pub covers: [[Cover; COLS]; ROWS],
    pub mines: [[bool; COLS]; ROWS],
}

impl Board {
    /// There are no mines until the first click.
    pub fn new() -> Board {
        Board {
            covers: [[Cover::Closed; COLS]; ROWS],
            mines: [[false; COLS]; ROWS],
        }
    }

    /// Hides the mines, but none on or next to the safe square.
    pub fn lay_mines(&mut self, safe_row: usize, safe_col: usize, dice: &mut Dice) {
        let safe = around(safe_row, safe_col);
        while self.count_mines() < MINES {
            let row = dice.random_range(0..ROWS);
            let col = dice.random_range(0..COLS);
            if !safe.contains(&(row, col)) {
                self.mines[row][col] = true;
            }
        }
    }

    /// Opens a closed square. If no mine is near, its neighbours open too, and so on.
    pub fn open(&mut self, row: usize, col: usize) {
        if self.covers[row][col] != Cover::Closed {
            return;
        }
        self.covers[row][col] = Cover::Open;
        if self.mines_near(row, col) == 0 {
            for (near_row, near_col) in around(row, col) {
                self.open(near_row, near_col);
            }
        }
    }

    pub fn toggle_flag(&mut self, row: usize, col: usize) {
        self.covers[row][col] = match self.covers[row][col] {
            Cover::Closed => Cover::Flagged,
            Cover::Flagged => Cover::Closed,
            Cover::Open => Cover::Open,
        };
    }

    pub fn mines_near(&self, row: usize, col: usize) -> usize {
        let mut count = 0;
        for (near_row, near_col) in around(row, col) {
            if self.mines[near_row][near_col] {
                count += 1;
            }
        }
        count
    }

    pub fn count_mines(&self) -> usize {
        // `flatten` runs the rows together into one sequence.
        self.mines.iter().flatten().filter(|mine| **mine).count()
    }

    pub fn count(&self, cover: Cover) -> usize {
        let covers = self.covers.iter().flatten();
        covers.filter(|other| **other == cover).count()
    }

    pub fn is_lost(&self) -> bool {
        for row in 0..ROWS {
            for col in 0..COLS {
                if self.mines[row][col] && self.covers[row][col] == Cover::Open {
                    return true;
                }
            }
        }
        false
    }

    pub fn is_won(&self) -> bool {
        !self.is_lost() && self.count(Cover::Open) + self.count_mines() == ROWS * COLS
    }
}

/// A square and all those that touch it.
fn around(at_row: usize, at_col: usize) -> Vec<(usize, usize)> {
    let mut squares = Vec::new();
    for row in 0..ROWS {
        for col in 0..COLS {
            if row.abs_diff(at_row) <= 1 && col.abs_diff(at_col) <= 1 {
                squares.push((row, col));
            }
        }
    }
    squares
}
