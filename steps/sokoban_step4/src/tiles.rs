//! The tiles of the sheet, which are numbered in reading order.

use macroquad::math::Rect;

use crate::settings::*;

pub type Tile = u8;

pub const SHEET_COLS: Tile = 11;
pub const SHEET_ROWS: Tile = 8;
pub const TILE_COUNT: Tile = SHEET_COLS * SHEET_ROWS;

pub const NOTHING: Tile = 0;
pub const WALL: Tile = 22;
pub const PLAYER: Tile = 55;
pub const FLOOR: Tile = 76;
pub const GOAL: Tile = 87;

/// The standing player, facing each way.
pub const FACING_DOWN: Tile = 55;
pub const FACING_UP: Tile = 58;
pub const FACING_RIGHT: Tile = 77;
pub const FACING_LEFT: Tile = 80;
/// The pictures of a walk are side by side in the sheet, and the standing picture is the first.
pub const PICTURES_PER_DIRECTION: u32 = 3;

/// Where a tile is in the sheet, in pixels.
pub fn part_of_sheet(tile: Tile) -> Rect {
    let col = (tile % SHEET_COLS) as f32;
    let row = (tile / SHEET_COLS) as f32;
    Rect::new(col * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)
}
