//! The map, what stands on it, and the rules.

use crate::square::{Direction, Square};
use crate::tiles::*;

pub const LAYERS: usize = 3;

/// The tiles of one square, from the ground up. A layer that is not used holds `NOTHING`.
pub type Cell = [Tile; LAYERS];

/// A list of columns, so a square's cell is `map[x][y]`.
pub type Map = Vec<Vec<Cell>>;

#[derive(Debug)]
pub struct Board {
    pub map: Map,
    pub player: Square,
    pub facing: Direction,
}

impl Board {
    /// Takes the markers out of the map, and makes them things that can move.
    pub fn new(mut map: Map) -> Board {
        let mut player = Square::new(0, 0);
        for x in 0..map.len() {
            for y in 0..map[x].len() {
                for layer in 0..LAYERS {
                    let tile = map[x][y][layer];
                    let square = Square::new(x, y);
                    if tile == PLAYER {
                        player = square;
                        map[x][y][layer] = NOTHING;
                    }
                }
            }
        }
        Board {
            map,
            player,
            facing: Direction::Down,
        }
    }

    /// `None` if the square is off the map.
    fn cell(&self, square: Square) -> Option<Cell> {
        let x = usize::try_from(square.x).ok()?;
        let y = usize::try_from(square.y).ok()?;
        let column = self.map.get(x)?;
        column.get(y).copied()
    }

    /// Is this bare ground, with nothing built on it?
    fn can_enter(&self, square: Square) -> bool {
        match self.cell(square) {
            Some([ground, NOTHING, NOTHING]) => [NOTHING, FLOOR, GOAL].contains(&ground),
            _ => false,
        }
    }

    /// Returns whether the player moved.
    pub fn try_move(&mut self, direction: Direction) -> bool {
        self.facing = direction;
        let ahead = self.player.next(direction);
        if !self.can_enter(ahead) {
            return false;
        }
        self.player = ahead;
        true
    }
}
