//! The state as a picture.

use assets::sokoban::SHEET;
use kit::{Draw, draw_label};
use macroquad::prelude::*;

use crate::board::Map;
use crate::game::Game;
use crate::settings::*;
use crate::tiles::*;
use crate::view::View;

const SHEET_AREA: Rect = Rect::new(32.0, 32.0, 704.0, 640.0);
const MAP_AREA: Rect = Rect::new(800.0, 32.0, 448.0, 640.0);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_rectangle(0.0, STRIP_TOP, WIDTH, HEIGHT - STRIP_TOP, STRIP);
        draw_sheet();
        draw_level(self);
    }
}

fn draw_level(game: &Game) {
    let map = &game.board.map;
    let view = View::fit(map.len(), map[0].len(), MAP_AREA);
    draw_map(map, &view);
    let words = "The sheet, and a room made from three of its tiles.";
    draw_label(words, 32.0, STRIP_TOP + 90.0, 36.0, LIGHT);
}

/// `position` is in squares, not pixels.
fn draw_tile(tile: Tile, position: Vec2, view: &View) {
    SHEET.draw_part(part_of_sheet(tile), view.place(position), WHITE);
}

/// Every tile, with its number.
fn draw_sheet() {
    let view = View::fit(SHEET_COLS as usize, SHEET_ROWS as usize, SHEET_AREA);
    for tile in 0..TILE_COUNT {
        let position = part_of_sheet(tile).point() / TILE_SIZE;
        draw_tile(tile, position, &view);
        let place = view.place(position);
        draw_rectangle_lines(place.x, place.y, place.w, place.h, 2.0, GRAY);
        draw_rectangle(place.x, place.y, 24.0, 20.0, STRIP);
        draw_label(&tile.to_string(), place.x + 2.0, place.y + 2.0, 16.0, LIGHT);
    }
}

fn draw_map(map: &Map, view: &View) {
    for x in 0..map.len() {
        for y in 0..map[x].len() {
            draw_tile(map[x][y], vec2(x as f32, y as f32), view);
        }
    }
}
