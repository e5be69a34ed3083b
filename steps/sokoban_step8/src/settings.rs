//! The numbers worth changing. Distances are in the game's own pixels.

pub const TILE_SIZE: f32 = 64.0;
pub const WIDTH: f32 = 20.0 * TILE_SIZE;
/// The map is above this line. The strip below it is for words and buttons.
pub const STRIP_TOP: f32 = 11.0 * TILE_SIZE;
pub const HEIGHT: f32 = STRIP_TOP + 224.0;

/// How long one move takes. There are 60 ticks in a second.
pub const WALK_TICKS: u32 = 8;
/// How long each picture of the walk is shown.
pub const FRAME_TICKS: u32 = 6;
/// A key that is let go sooner than this was a tap, and makes one move.
pub const REPEAT_SECONDS: f32 = 0.2;

pub const MENU_COLS: usize = 5;
pub const MENU_ROWS: usize = 3;
/// How long a level takes to fade in.
pub const FADE_TICKS: u32 = 24;
