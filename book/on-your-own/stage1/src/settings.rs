//! The numbers worth changing.

use macroquad::color::Color;

/// The size that we draw at, whatever the size of the window.
pub const WIDTH: f32 = 800.0;
pub const HEIGHT: f32 = 640.0;

pub const COLUMNS: i32 = 13;
pub const ROWS: i32 = 9;
pub const CELL: f32 = 56.0;

pub const GRASS: Color = Color::from_hex(0x3f7d4e);
pub const SAND: Color = Color::from_hex(0xe3d3a0);
pub const WATER: Color = Color::from_hex(0x4aa8c7);
pub const RIPPLE: Color = Color::new(1.0, 1.0, 1.0, 0.07);
