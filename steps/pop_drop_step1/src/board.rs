//! The honeycomb and its rules.

use kit::Dice;
use macroquad::math::{Vec2, vec2};
use rand::RngExt;

use crate::settings::*;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Apple,
    Bean,
    Coin,
    Egg,
}

const KINDS: [Kind; 4] = [Kind::Apple, Kind::Bean, Kind::Coin, Kind::Egg];

pub fn random_kind(dice: &mut Dice) -> Kind {
    KINDS[dice.random_range(0..KINDS.len())]
}

/// Odd rows sit half a piece to the right, so they have room for one fewer.
pub fn row_length(row: usize) -> usize {
    if row % 2 == 1 { COLS - 1 } else { COLS }
}

/// A place in the honeycomb. Row 0 is the top.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub row: usize,
    pub col: usize,
}

impl Spot {
    pub fn centre(self) -> Vec2 {
        let mut x = LEFT_WALL + RADIUS + self.col as f32 * PIECE_SIZE;
        if self.row % 2 == 1 {
            x += RADIUS;
        }
        vec2(x, TOP + RADIUS + self.row as f32 * ROW_HEIGHT)
    }
}

#[derive(Debug)]
pub struct Board {
    pub rows: [[Option<Kind>; COLS]; ROWS],
}

impl Board {
    pub fn new(dice: &mut Dice) -> Board {
        let mut rows = [[None; COLS]; ROWS];
        for row in 0..START_ROWS {
            for col in 0..row_length(row) {
                rows[row][col] = Some(random_kind(dice));
            }
        }
        Board { rows }
    }
}
