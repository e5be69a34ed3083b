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

/// The first level in the file is 1.
pub const START_LEVEL: usize = 1;

/// How long one move takes. There are 60 ticks in a second.
pub const WALK_TICKS: u32 = 8;
/// How long each picture of the walk is shown.
pub const FRAME_TICKS: u32 = 6;
/// A key that is released within this time makes only one move.
pub const REPEAT_SECONDS: f32 = 0.2;
