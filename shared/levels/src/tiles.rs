//! The tiles that a [`Map`] is made of, numbered as in the course's tile sheet.

use std::ops::RangeInclusive;

/// A tile's number. Any that is not named here is solid.
pub type Tile = u8;
/// The tiles of one square, from the ground up. A layer that is not used holds [`NOTHING`].
pub type Cell = [Tile; LAYERS];
/// A list of columns, all of one length, so a square's cell is `map[x][y]`.
pub type Map = Vec<Vec<Cell>>;

/// How many tiles a square holds.
pub const LAYERS: usize = 3;
/// An unused layer, or the ground outside the walls.
pub const NOTHING: Tile = 0;
/// Each of these marks where a crate starts.
pub const CRATES: RangeInclusive<Tile> = 1..=10;
/// The wall that `#` stands for.
pub const WALL: Tile = 22;
/// Marks where the player starts.
pub const PLAYER: Tile = 55;
/// Plain floor.
pub const FLOOR: Tile = 76;
/// Floor that a crate must end on.
pub const GOAL: Tile = 87;
/// The highest number in the sheet.
pub const LAST_TILE: Tile = 87;
