//! The numbers that shape the game.

pub const COLS: usize = 4;
pub const ROWS: usize = 4;

/// In the game's own pixels. The kit fits those to the window.
pub const SQUARE: f32 = 96.0;
pub const MARGIN: f32 = 24.0;
pub const TOP: f32 = 84.0;
pub const WIDTH: f32 = COLS as f32 * SQUARE + 2.0 * MARGIN;
pub const HEIGHT: f32 = TOP + ROWS as f32 * SQUARE + MARGIN;

/// A new board is this many random flips away from being solved.
pub const SCRAMBLES: u32 = 3;
