//! The numbers worth changing. Distances are in the game's own pixels.

pub const WIDTH: f32 = 340.0;
pub const HEIGHT: f32 = 700.0;

pub const ROWS: usize = 20;
pub const COLS: usize = 10;
/// Row 0 is the top of the well, so a new piece starts above it.
pub const START_ROW: i32 = -2;

pub const SQUARE: f32 = 30.0;
pub const LEFT_WALL: f32 = 20.0;
pub const TOP: f32 = 80.0;
