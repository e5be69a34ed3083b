//! The map, what stands on it, and the rules.

use crate::settings::*;
use crate::tiles::*;

/// A list of columns, so a square's tile is `map[x][y]`.
pub type Map = Vec<Vec<Tile>>;

#[derive(Debug)]
pub struct Board {
    pub map: Map,
}

impl Board {
    /// A walled room, with a goal in the middle.
    pub fn new() -> Board {
        let mut map = vec![vec![WALL; ROOM_HEIGHT]; ROOM_WIDTH];
        for x in 1..ROOM_WIDTH - 1 {
            for y in 1..ROOM_HEIGHT - 1 {
                map[x][y] = FLOOR;
            }
        }
        map[ROOM_WIDTH / 2][ROOM_HEIGHT / 2] = GOAL;
        Board { map }
    }
}
