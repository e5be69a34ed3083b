//! The honeycomb and its rules.

use kit::Dice;
use macroquad::math::{Vec2, vec2};
use rand::RngExt;

use crate::settings::*;

#[derive(Clone, Copy, Debug, PartialEq)]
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
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The spots that touch this one: six, or fewer at an edge.
    pub fn neighbours(self) -> Vec<Spot> {
        // Signed numbers, because a step off the top or the left gives -1.
        let row = self.row as i32;
        let col = self.col as i32;
        // Two columns of the rows above and below touch this spot. This is the left column.
        let left = if self.row % 2 == 1 { col } else { col - 1 };
        let around = [
            (row - 1, left),
            (row - 1, left + 1),
            (row, col - 1),
            (row, col + 1),
            (row + 1, left),
            (row + 1, left + 1),
        ];

        let mut spots = Vec::new();
        for (row, col) in around {
            if row >= 0 && col >= 0 {
                let row = row as usize;
                let col = col as usize;
                if row < ROWS && col < row_length(row) {
                    spots.push(Spot { row, col });
                }
            }
        }
        spots
    }
}

/// Every spot, in reading order.
pub fn all_spots() -> Vec<Spot> {
    let mut spots = Vec::new();
    for row in 0..ROWS {
        for col in 0..row_length(row) {
            spots.push(Spot { row, col });
        }
    }
    spots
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

    pub fn piece_at(&self, spot: Spot) -> Option<Kind> {
        self.rows[spot.row][spot.col]
    }

    pub fn put(&mut self, spot: Spot, kind: Kind) {
        self.rows[spot.row][spot.col] = Some(kind);
    }

    /// Empties a spot, and hands back whatever was in it.
    pub fn take(&mut self, spot: Spot) -> Option<Kind> {
        self.rows[spot.row][spot.col].take()
    }

    /// The spots that hold a piece.
    pub fn filled(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for spot in all_spots() {
            if self.piece_at(spot).is_some() {
                spots.push(spot);
            }
        }
        spots
    }

    /// Has a shot at this position met the ceiling or a piece?
    pub fn stops(&self, position: Vec2) -> bool {
        for spot in self.filled() {
            if spot.centre().distance(position) < HIT_DISTANCE {
                return true;
            }
        }
        position.y - RADIUS <= TOP
    }

    /// A piece can rest here if the ceiling or another piece would hold it.
    fn can_hang(&self, spot: Spot) -> bool {
        if spot.row == 0 {
            return true;
        }
        for near in spot.neighbours() {
            if self.piece_at(near).is_some() {
                return true;
            }
        }
        false
    }

    /// Where a shot that stopped at this position comes to rest, or `None` on a full board.
    pub fn nearest_free(&self, position: Vec2) -> Option<Spot> {
        let mut nearest = None;
        let mut shortest = f32::INFINITY;
        for spot in all_spots() {
            let distance = spot.centre().distance(position);
            if distance < shortest && self.piece_at(spot).is_none() && self.can_hang(spot) {
                nearest = Some(spot);
                shortest = distance;
            }
        }
        nearest
    }

    /// A flood fill from `starts`. It goes through pieces of the kind `only`, or any if `None`.
    pub fn flood(&self, starts: Vec<Spot>, only: Option<Kind>) -> Vec<Spot> {
        let mut found = starts.clone();
        let mut to_visit = starts;
        while let Some(spot) = to_visit.pop() {
            for near in spot.neighbours() {
                let joins = match only {
                    Some(kind) => self.piece_at(near) == Some(kind),
                    None => self.piece_at(near).is_some(),
                };
                if joins && !found.contains(&near) {
                    found.push(near);
                    to_visit.push(near);
                }
            }
        }
        found
    }

    /// The pieces that nothing joins to the ceiling.
    pub fn loose(&self) -> Vec<Spot> {
        let mut top_row = self.filled();
        top_row.retain(|spot| spot.row == 0);
        let held = self.flood(top_row, None);

        let mut loose = self.filled();
        loose.retain(|spot| !held.contains(spot));
        loose
    }
}
