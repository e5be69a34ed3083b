//! The tiles of the sheet, which are numbered in reading order.

use macroquad::math::Rect;

use crate::settings::*;

pub type Tile = u8;

pub const SHEET_COLS: Tile = 11;
pub const SHEET_ROWS: Tile = 8;
pub const TILE_COUNT: Tile = SHEET_COLS * SHEET_ROWS;

pub const WALL: Tile = 22;
pub const FLOOR: Tile = 76;
pub const GOAL: Tile = 87;

/// Where a tile is in the sheet, in pixels.
pub fn part_of_sheet(tile: Tile) -> Rect {
    let col = (tile % SHEET_COLS) as f32;
    let row = (tile / SHEET_COLS) as f32;
    Rect::new(col * TILE_SIZE, row * TILE_SIZE, TILE_SIZE, TILE_SIZE)
}
