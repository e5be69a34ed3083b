//! The numbers worth changing. Distances are in the game's own pixels.

use kit::rgb;
use macroquad::color::Color;

pub const TILE_SIZE: f32 = 64.0;
pub const WIDTH: f32 = 20.0 * TILE_SIZE;
/// The map is above this line. The strip below it is for words and buttons.
pub const STRIP_TOP: f32 = 11.0 * TILE_SIZE;
pub const HEIGHT: f32 = STRIP_TOP + 224.0;
/// A small map is enlarged until its squares are this big.
pub const LARGEST_SQUARE: f32 = 96.0;

pub const BACKGROUND: Color = rgb(24, 22, 40);
pub const STRIP: Color = rgb(34, 32, 56);
pub const LIGHT: Color = rgb(230, 230, 240);
pub const GOLDEN: Color = rgb(255, 200, 80);

/// How long one move takes. There are 60 ticks in a second.
pub const WALK_TICKS: u32 = 8;
/// How long each picture of the walk is shown.
pub const FRAME_TICKS: u32 = 6;
/// A key that is released within this time makes only one move.
pub const REPEAT_SECONDS: f32 = 0.2;

pub const MENU_COLS: usize = 5;
pub const MENU_ROWS: usize = 3;
/// How long a level takes to fade in.
pub const FADE_TICKS: u32 = 24;
/// A second tap within this time is part of a double tap.
pub const DOUBLE_TAP_TICKS: u32 = 30;

/// How long a sign stays on a square that cannot be walked to.
pub const NO_WAY_TICKS: u32 = 45;
