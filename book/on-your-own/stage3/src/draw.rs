//! The game as a picture.

use macroquad::prelude::*;

use crate::board::{Bird, NEST};
use crate::game::{Game, Phase};
use crate::settings::*;

/// The pond's size, and the top left corner that centres it.
const POND: Vec2 = vec2(COLUMNS as f32 * CELL, ROWS as f32 * CELL);
const CORNER: Vec2 = vec2((WIDTH - POND.x) / 2.0, (HEIGHT - POND.y) / 2.0);

pub fn pond() {
    clear_background(GRASS);
    rectangle(CORNER - 6.0, POND + 12.0, SAND);
    rectangle(CORNER, POND, WATER);
    for y in 0..ROWS {
        for x in 0..COLUMNS {
            if (x + y) % 2 == 0 {
                rectangle(centre(ivec2(x, y)) - CELL / 2.0, vec2(CELL, CELL), RIPPLE);
            }
        }
    }
}

pub fn birds(game: &Game, fraction: f32) {
    let board = &game.board;
    let swimming = game.phase == Phase::Swimming;
    let fraction = if swimming { fraction } else { 1.0 };
    disc(centre(NEST), 26.0, BROWN);
    for &cell in &board.lost {
        disc(centre(cell), 12.0, ORANGE);
    }
    for duckling in &board.line {
        disc(place(duckling, fraction), 12.0, YELLOW);
    }
    let at = place(&board.duck, fraction);
    disc(at + board.heading.as_vec2() * 20.0, 8.0, ORANGE);
    disc(at, 20.0, WHITE);
}

/// Where a bird is, `fraction` of the way through its swim.
fn place(bird: &Bird, fraction: f32) -> Vec2 {
    centre(bird.from).lerp(centre(bird.at), fraction)
}

fn disc(at: Vec2, radius: f32, colour: Color) {
    draw_poly(at.x, at.y, 40, radius, 0.0, colour);
}

pub fn score(game: &Game) {
    let mut text = format!("Score {}", game.board.score);
    if !game.board.line.is_empty() && !game.is_over() {
        text += &format!(" + {}", game.board.line_worth());
    }
    label(&text, vec2(150.0, 42.0));

    let corner = vec2(300.0, 26.0);
    let size = vec2(200.0, 14.0);
    rectangle(corner - 3.0, size + 6.0, BLACK.with_alpha(0.3));
    rectangle(corner, vec2(size.x * (1.0 - game.dusk()), size.y), GOLD);
}

pub fn message(text: &str) {
    label(text, vec2(WIDTH / 2.0, HEIGHT - 22.0));
}

/// The middle of a cell, in the units that we draw in.
fn centre(cell: IVec2) -> Vec2 {
    CORNER + (cell.as_vec2() + 0.5) * CELL
}

fn rectangle(corner: Vec2, size: Vec2, colour: Color) {
    draw_rectangle(corner.x, corner.y, size.x, size.y, colour);
}

/// Centred text. It is made at twice the size, to stay sharp in a large window.
fn label(text: &str, at: Vec2) {
    let style = TextParams {
        font_size: 52,
        font_scale: 0.5,
        ..Default::default()
    };
    let width = measure_text(text, None, style.font_size, style.font_scale).width;
    draw_text_ex(text, at.x - width / 2.0, at.y, style);
}
