//! The numbers worth changing. Distances are in the game's own pixels.

pub const COLS: i32 = 8;
pub const ROWS: i32 = 10;

pub const SQUARE: f32 = 50.0;
pub const LEFT: f32 = 20.0;
pub const TOP: f32 = 110.0;
pub const BOARD_WIDTH: f32 = COLS as f32 * SQUARE;
pub const BOARD_HEIGHT: f32 = ROWS as f32 * SQUARE;

pub const WIDTH: f32 = LEFT + BOARD_WIDTH + LEFT;
pub const HEIGHT: f32 = TOP + BOARD_HEIGHT + 30.0;

pub const START_ROWS: i32 = 4;
/// From 0.0 (never) to 1.0 (always).
pub const GAP_CHANCE: f64 = 0.3;
pub const LONGEST: i32 = 4;

/// The higher this is, the sooner a block's picture catches up with it.
pub const GLIDE_SPEED: f32 = 18.0;

pub const BEAT_SECONDS: f32 = 0.08;
pub const FLASH_SECONDS: f32 = 0.25;
pub const ROW_POINTS: u32 = 10;
pub const OVER_SHAKE: f32 = 8.0;
