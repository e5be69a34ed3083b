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
const GOLDEN: Color = rgb(255, 200, 80);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
        draw_map(&self.board.map);
        draw_rectangle(0.0, STRIP_TOP, WIDTH, HEIGHT - STRIP_TOP, STRIP);
        draw_words(self);
    }
}

/// `position` is in squares, not pixels.
fn draw_tile(tile: Tile, position: Vec2) {
    let corner = position * TILE_SIZE;
    let place = Rect::new(corner.x, corner.y, TILE_SIZE, TILE_SIZE);
    SHEET.draw_part(part_of_sheet(tile), place, WHITE);
}

fn draw_map(map: &Map) {
    for x in 0..map.len() {
        for y in 0..map[x].len() {
            for tile in map[x][y] {
                if tile != NOTHING {
                    draw_tile(tile, vec2(x as f32, y as f32));
                }
            }
        }
    }
}

fn draw_words(game: &Game) {
    let level = format!("Level {}", game.level);
    draw_label(&level, 24.0, STRIP_TOP + 16.0, 36.0, GOLDEN);
    let help = "To see another, change START_LEVEL in settings.rs.";
    draw_label(help, 24.0, STRIP_TOP + 90.0, 30.0, LIGHT);
}
