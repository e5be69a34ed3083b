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

    fn can_enter(&self, square: Square) -> bool {
        let width = self.map.len() as i32;
        let height = self.map[0].len() as i32;
        square.x >= 0 && square.x < width && square.y >= 0 && square.y < height
    }

    pub fn try_move(&mut self, direction: Direction) {
        self.facing = direction;
        let ahead = self.player.next(direction);
        if !self.can_enter(ahead) {
            return;
        }
        self.player = ahead;
    }
}
