//! The map, what stands on it, and the rules.

use crate::tiles::*;

pub const LAYERS: usize = 3;

/// The tiles of one square, from the ground up. A layer that is not used holds `NOTHING`.
pub type Cell = [Tile; LAYERS];

/// A list of columns, so a square's cell is `map[x][y]`.
pub type Map = Vec<Vec<Cell>>;

#[derive(Debug)]
pub struct Board {
    pub map: Map,
}

impl Board {
    pub fn new(map: Map) -> Board {
        Board { map }
    }
}
