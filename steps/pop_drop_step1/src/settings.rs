//! The numbers worth changing. Distances are in the game's own pixels.

pub const WIDTH: f32 = 440.0;
pub const HEIGHT: f32 = 940.0;

pub const ROWS: usize = 12;
pub const COLS: usize = 8;
pub const START_ROWS: usize = 4;

pub const PIECE_SIZE: f32 = 48.0;
pub const RADIUS: f32 = PIECE_SIZE / 2.0;
/// Less than a piece, because each row fits into the gaps of the row above.
pub const ROW_HEIGHT: f32 = 42.0;

pub const LEFT_WALL: f32 = 28.0;
pub const RIGHT_WALL: f32 = LEFT_WALL + COLS as f32 * PIECE_SIZE;
pub const TOP: f32 = 100.0;
pub const FLOOR: f32 = 680.0;
