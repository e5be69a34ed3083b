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

/// The tallest piece is the I, so one piece can fill at most this many rows.
pub const MAX_FULL_ROWS: usize = 4;
/// The points for clearing 0, 1, 2, 3 or 4 rows at once. They are multiplied by the level.
pub const CLEAR_POINTS: [u32; 5] = [0, 100, 300, 500, 800];
/// The points for each row that the player moves a piece down.
pub const DOWN_POINTS: u32 = 1;

pub const LINES_PER_LEVEL: u32 = 10;
pub const LAST_LEVEL: u32 = 15;
/// Each level multiplies the time that a row takes by about this much.
pub const SPEED_UP: f32 = 0.8;
/// The multiplier itself gets smaller by this much at each level.
pub const SPEED_UP_CHANGE: f32 = 0.007;
