//! What is drawn over the level to help the player.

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
        draw_cross(place(no_way.square, view));
    }
}

fn place(square: Square, view: &View) -> Rect {
    view.place(vec2(square.x as f32, square.y as f32))
}

/// Each mark is drawn twice, first large and dark and then bright, so that it shows on any tile.
fn draw_arrow(place: Rect, direction: Direction, size: f32) {
    let (across, down) = direction.offset();
    for (colour, size) in [(BACKGROUND, size + 0.1), (GOLDEN, size)] {
        let tip = vec2(across as f32, down as f32) * size * place.w;
        // These proportions make the three sides equal.
        let base = place.center() - tip / 2.0;
        let side = tip.perp() * 0.87;
        draw_triangle(place.center() + tip, base + side, base - side, colour);
    }
}

fn draw_cross(place: Rect) {
    let Vec2 { x, y } = place.center();
    for (colour, arm, thickness) in [(BACKGROUND, 0.3, 0.2), (WARNING, 0.27, 0.11)] {
        let arm = arm * place.w;
        let thickness = thickness * place.w;
        draw_line(x - arm, y - arm, x + arm, y + arm, thickness, colour);
        draw_line(x - arm, y + arm, x + arm, y - arm, thickness, colour);
    }
}
