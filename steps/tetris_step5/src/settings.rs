//! The numbers worth changing. Distances are in the game's own pixels.

pub const WIDTH: f32 = 460.0;
pub const HEIGHT: f32 = 700.0;

pub const ROWS: usize = 20;
pub const COLS: usize = 10;
/// Row 0 is the top of the well, so a new piece starts above it.
pub const START_ROW: i32 = -2;

pub const SQUARE: f32 = 30.0;
pub const LEFT_WALL: f32 = 20.0;
pub const TOP: f32 = 80.0;

/// For clearing no rows, one, two, three and four at once, times the level.
pub const CLEAR_POINTS: [u32; 5] = [0, 100, 300, 500, 800];
/// For each row that the player moves a piece down.
pub const DOWN_POINTS: u32 = 1;

pub const LINES_A_LEVEL: u32 = 10;
pub const LAST_LEVEL: u32 = 15;
/// Each level multiplies the time that a row takes by about this much.
pub const SPEED_UP: f32 = 0.8;
/// The multiplier itself shrinks by this much a level.
pub const SPEED_UP_CHANGE: f32 = 0.007;
