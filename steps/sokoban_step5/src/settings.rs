//! The numbers worth changing. Distances are in the game's own pixels.

pub const TILE_SIZE: f32 = 64.0;
pub const WIDTH: f32 = 20.0 * TILE_SIZE;
/// The map is above this line. The strip below it is for words and buttons.
pub const STRIP_TOP: f32 = 11.0 * TILE_SIZE;
pub const HEIGHT: f32 = STRIP_TOP + 224.0;

/// The first level in the file is 1.
pub const START_LEVEL: usize = 1;

/// How long one move takes. There are 60 ticks in a second.
pub const WALK_TICKS: u32 = 32;
/// How long each picture of the walk is shown.
pub const FRAME_TICKS: u32 = 6;
