//! The state as a picture.

use kit::{Draw, Picture, draw_label, draw_label_right, draw_rounded_rectangle, rgb};
use macroquad::prelude::*;

use crate::board::Star;
use crate::game::Game;
use crate::settings::*;

const STAR: Picture = kit::picture!("../assets/star.png");

const SKY: Color = rgb(20, 18, 38);
const TILE: Color = rgb(44, 42, 84);
const TILE_HOVERED: Color = rgb(74, 70, 132);
const UNLIT: Color = rgb(70, 76, 150);
const GAP: f32 = 4.0;

impl Draw for Game {
    fn draw(&self) {
        clear_background(SKY);
        draw_label(&format!("Solved {}", self.score), MARGIN, 14.0, 26.0, WHITE);
        let best = format!("Best {}", self.best);
        draw_label_right(&best, WIDTH - MARGIN, 14.0, 26.0, GOLD);
        draw_label("Light all the stars.", MARGIN, 52.0, 18.0, LIGHTGRAY);
        for row in 0..ROWS {
            for col in 0..COLS {
                draw_square(self, row, col);
            }
        }
    }
}

fn draw_square(game: &Game, row: usize, col: usize) {
    let x = MARGIN + col as f32 * SQUARE;
    let y = TOP + row as f32 * SQUARE;
    let is_hovered = game.hovered == Some((row, col));
    let tile = if is_hovered { TILE_HOVERED } else { TILE };
    let side = SQUARE - 2.0 * GAP;
    draw_rounded_rectangle(x + GAP, y + GAP, side, side, 14.0, tile);

    let centre = vec2(x, y) + SQUARE / 2.0;
    match game.board.stars[row][col] {
        Star::Lit => STAR.draw(centre, Vec2::splat(SQUARE * 0.8), WHITE),
        Star::Dark => STAR.draw(centre, Vec2::splat(SQUARE * 0.45), UNLIT),
    }
}
