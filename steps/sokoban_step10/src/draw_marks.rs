//! What is drawn over the level to help the player.

use kit::draw_disc;
use macroquad::prelude::*;

use crate::attempt::Attempt;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::view::View;

/// How far the tip of an arrow is from its centre, in squares.
const ARROW_SIZE: f32 = 0.15;

pub fn draw_marks(attempt: &Attempt, view: &View) {
    let mut square = attempt.board.player;
    for direction in &attempt.way {
        square = square.next(*direction);
        draw_arrow(place(square, view), *direction, ARROW_SIZE);
    }
    if let Some(no_way) = &attempt.no_way {
        draw_no_entry(place(no_way.square, view));
    }
}

fn place(square: Square, view: &View) -> Rect {
    view.place(vec2(square.x as f32, square.y as f32))
}

/// The arrow is on a dark disc, so that it shows on any tile, and on a yellow crate too.
fn draw_arrow(place: Rect, direction: Direction, size: f32) {
    let centre = place.center();
    draw_disc(centre.x, centre.y, (size + 0.06) * place.w, BACKGROUND);
    let (across, down) = direction.offset();
    let tip = vec2(across as f32, down as f32) * size * place.w;
    // These proportions make the three sides equal.
    let base = centre - tip / 2.0;
    let side = tip.perp() * 0.87;
    draw_triangle(centre + tip, base + side, base - side, GOLDEN);
}

/// A "no entry" sign: a pale disc with a dark bar across it.
fn draw_no_entry(place: Rect) {
    let Vec2 { x, y } = place.center();
    draw_disc(x, y, 0.3 * place.w, BACKGROUND);
    draw_disc(x, y, 0.25 * place.w, LIGHT);
    let arm = 0.17 * place.w;
    draw_line(x - arm, y, x + arm, y, 0.1 * place.w, BACKGROUND);
}
