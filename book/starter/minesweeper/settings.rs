//! The numbers that shape the game.

pub const COLS: usize = 9;
pub const ROWS: usize = 9;
pub const MINES: usize = 10;

/// In the game's own pixels. The kit fits those to the window.
pub const SQUARE: f32 = 48.0;
pub const MARGIN: f32 = 24.0;
pub const TOP: f32 = 60.0;
/// Room under the board, so that a message hides none of it.
pub const BOTTOM: f32 = 112.0;
pub const WIDTH: f32 = COLS as f32 * SQUARE + 2.0 * MARGIN;
pub const HEIGHT: f32 = TOP + ROWS as f32 * SQUARE + BOTTOM;
