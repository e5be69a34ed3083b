//! The state as a picture.

use assets::sokoban::SHEET;
use kit::{Draw, draw_label, rgb};
use macroquad::prelude::*;

use crate::board::Map;
use crate::game::Game;
use crate::settings::*;
use crate::tiles::*;

const BACKGROUND: Color = rgb(24, 22, 40);
const STRIP: Color = rgb(34, 32, 56);
const LIGHT: Color = rgb(230, 230, 240);

/// Where the sheet and the room are drawn, in squares from the top left.
const SHEET_CORNER: Vec2 = vec2(0.5, 1.5);
const ROOM_CORNER: Vec2 = vec2(12.5, 3.0);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_sheet();
        draw_map(&self.board.map);
        draw_rectangle(0.0, STRIP_TOP, WIDTH, HEIGHT - STRIP_TOP, STRIP);
        let words = "The sheet, and a room made from three of its tiles.";
        draw_label(words, 32.0, STRIP_TOP + 90.0, 36.0, LIGHT);
    }
}

/// `position` is in squares, not pixels.
fn draw_tile(tile: Tile, position: Vec2) {
    let corner = position * TILE_SIZE;
    let place = Rect::new(corner.x, corner.y, TILE_SIZE, TILE_SIZE);
    SHEET.draw_part(part_of_sheet(tile), place, WHITE);
}

/// Every tile, with its number.
fn draw_sheet() {
    for tile in 0..TILE_COUNT {
        let position = SHEET_CORNER + part_of_sheet(tile).point() / TILE_SIZE;
        draw_tile(tile, position);
        let corner = position * TILE_SIZE;
        draw_rectangle_lines(corner.x, corner.y, TILE_SIZE, TILE_SIZE, 2.0, GRAY);
        draw_rectangle(corner.x, corner.y, 24.0, 20.0, STRIP);
        draw_label(
            &tile.to_string(),
            corner.x + 2.0,
            corner.y + 2.0,
            16.0,
            LIGHT,
        );
    }
}

fn draw_map(map: &Map) {
    for x in 0..map.len() {
        for y in 0..map[x].len() {
            draw_tile(map[x][y], ROOM_CORNER + vec2(x as f32, y as f32));
        }
    }
}
