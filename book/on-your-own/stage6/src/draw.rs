//! The game as a picture.

use macroquad::prelude::*;

use crate::assets::{Assets, Sprite};
use crate::board::{Bird, NEST};
use crate::game::{Game, Phase};
use crate::settings::*;

/// The pond's size, and the top left corner that centres it.
const POND: Vec2 = vec2(COLUMNS as f32 * CELL, ROWS as f32 * CELL);
const CORNER: Vec2 = vec2((WIDTH - POND.x) / 2.0, (HEIGHT - POND.y) / 2.0);

pub fn pond(dusk: f32) {
    clear_background(darken(GRASS, dusk));
    rectangle(CORNER - 6.0, POND + 12.0, darken(SAND, dusk));
    rectangle(CORNER, POND, darken(WATER, dusk));
    for y in 0..ROWS {
        for x in 0..COLUMNS {
            if (x + y) % 2 == 0 {
                rectangle(centre(ivec2(x, y)) - CELL / 2.0, vec2(CELL, CELL), RIPPLE);
            }
        }
    }
}

/// Squaring `dusk` keeps the light until late in the day.
fn darken(colour: Color, dusk: f32) -> Color {
    Color::from_vec(colour.to_vec().lerp(NIGHT.to_vec(), dusk * dusk * 0.7))
}

pub fn scenery(assets: &Assets) {
    assets.draw(Sprite::Nest, centre(NEST), 0.0);
    for y in [0, 1, 5, ROWS - 1] {
        let left = centre(ivec2(-1, y)) + vec2(14.0, 0.0);
        let opposite = vec2(WIDTH, HEIGHT) - left;
        assets.draw(Sprite::Reeds, left, y as f32);
        assets.draw(Sprite::Reeds, opposite, y as f32);
    }
}

pub fn birds(assets: &Assets, game: &Game, fraction: f32) {
    let board = &game.board;
    let swimming = game.phase == Phase::Swimming;
    let fraction = if swimming { fraction } else { 1.0 };
    for &cell in &board.lost {
        // The duckling looks from side to side, and a ring spreads out from it.
        let time = get_time() as f32 + (cell.x + cell.y) as f32 * 0.3;
        let at = centre(cell);
        let spread = time.fract();
        let fading = WHITE.with_alpha(0.6 * (1.0 - spread));
        draw_poly_lines(at.x, at.y, 40, 14.0 + 16.0 * spread, 0.0, 2.0, fading);
        assets.draw(Sprite::Duckling, at, (time * 2.0).sin() - 1.5);
    }
    let mut leader = place(&board.duck, fraction);
    for duckling in &board.line {
        let at = place(duckling, fraction);
        assets.draw(Sprite::Duckling, at, angle(leader - at));
        leader = at;
    }
    let at = place(&board.duck, fraction);
    assets.draw(Sprite::Duck, at, angle(board.heading.as_vec2()));
}

/// Where a bird is, `fraction` of the way through its swim.
fn place(bird: &Bird, fraction: f32) -> Vec2 {
    centre(bird.from).lerp(centre(bird.at), fraction)
}

fn angle(way: Vec2) -> f32 {
    way.y.atan2(way.x)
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

pub fn best(best: u32) {
    label(&format!("Best {best}"), vec2(WIDTH - 150.0, 42.0));
}

pub fn message(text: &str) {
    label(text, vec2(WIDTH / 2.0, HEIGHT - 22.0));
}

/// The middle of a cell, in the units that we draw in.
pub fn centre(cell: IVec2) -> Vec2 {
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
