//! The map, what stands on it, and the rules.

use std::collections::HashSet;

use crate::square::{Direction, Square};
use crate::tiles::*;

pub const LAYERS: usize = 3;

/// The tiles of one square, from the ground up. A layer that is not used holds `NOTHING`.
pub type Cell = [Tile; LAYERS];

/// A list of columns, so a square's cell is `map[x][y]`.
pub type Map = Vec<Vec<Cell>>;

#[derive(Clone, Copy, Debug)]
pub struct Crate {
    pub square: Square,
    pub tile: Tile,
}

/// What one move did.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub direction: Direction,
    /// The crate that the player pushed, as its index in `Board::crates`.
    pub pushed: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Board {
    pub map: Map,
    pub player: Square,
    pub facing: Direction,
    pub crates: Vec<Crate>,
}

impl Board {
    /// Takes the markers out of the map, and makes them things that can move.
    pub fn new(mut map: Map) -> Board {
        let mut player = Square::new(0, 0);
        let mut crates = Vec::new();
        for x in 0..map.len() {
            for y in 0..map[x].len() {
                for layer in 0..LAYERS {
                    let tile = map[x][y][layer];
                    let square = Square::new(x, y);
                    if tile == PLAYER {
                        player = square;
                        map[x][y][layer] = NOTHING;
                    }
                    if is_crate(tile) {
                        crates.push(Crate { square, tile });
                        map[x][y][layer] = NOTHING;
                    }
                }
            }
        }
        Board {
            map,
            player,
            facing: Direction::Down,
            crates,
        }
    }

    /// An empty board, which takes the place of a level that cannot be played.
    pub fn blank() -> Board {
        Board::new(vec![vec![[NOTHING; LAYERS]]])
    }

    /// For tests: the first level in some text.
    #[cfg(test)]
    pub fn from_text(text: &str) -> Self {
        let collection = levels::Collection::parse(text).unwrap();
        Self::new(collection.levels[0].map().unwrap())
    }

    /// `None` if the square is off the map.
    fn cell(&self, square: Square) -> Option<Cell> {
        let x = usize::try_from(square.x).ok()?;
        let y = usize::try_from(square.y).ok()?;
        let column = self.map.get(x)?;
        column.get(y).copied()
    }

    /// Is this bare ground, with nothing built on it?
    pub fn can_enter(&self, square: Square) -> bool {
        match self.cell(square) {
            Some([ground, NOTHING, NOTHING]) => [NOTHING, FLOOR, GOAL].contains(&ground),
            _ => false,
        }
    }

    fn crate_at(&self, square: Square) -> Option<usize> {
        self.crates.iter().position(|one| one.square == square)
    }

    /// Could the player step here without pushing anything?
    pub fn is_free(&self, square: Square) -> bool {
        self.can_enter(square) && self.crate_at(square).is_none()
    }

    /// `None` if the way is blocked.
    pub fn try_move(&mut self, direction: Direction) -> Option<Move> {
        self.facing = direction;
        let ahead = self.player.next(direction);
        if !self.can_enter(ahead) {
            return None;
        }
        let pushed = self.crate_at(ahead);
        if let Some(index) = pushed {
            let beyond = ahead.next(direction);
            if !self.can_enter(beyond) || self.crate_at(beyond).is_some() {
                return None;
            }
            self.crates[index].square = beyond;
        }
        self.player = ahead;
        Some(Move { direction, pushed })
    }

    /// Undoes the latest move. Nothing has moved since, so the old squares are still free.
    pub fn take_back(&mut self, last: Move) {
        if let Some(index) = last.pushed {
            self.crates[index].square = self.player;
        }
        self.player = self.player.next(last.direction.opposite());
        self.facing = last.direction;
    }

    pub fn is_goal(&self, square: Square) -> bool {
        self.cell(square) == Some([GOAL, NOTHING, NOTHING])
    }

    pub fn crate_squares(&self) -> HashSet<Square> {
        self.crates.iter().map(|one| one.square).collect()
    }

    pub fn is_solved(&self) -> bool {
        !self.crates.is_empty() && self.crates.iter().all(|one| self.is_goal(one.square))
    }
}
