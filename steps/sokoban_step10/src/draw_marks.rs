//! What is drawn over the level to help the player.

use macroquad::prelude::*;

use crate::game::Game;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::view::View;

pub fn draw_marks(game: &Game, view: &View) {
    let mut square = game.board.player;
    for direction in &game.way {
        square = square.next(*direction);
        draw_arrow(place(square, view), *direction, 0.15);
    }
    if let Some(no_way) = &game.no_way {
        draw_cross(place(no_way.square, view));
    }
}

fn place(square: Square, view: &View) -> Rect {
    view.place(vec2(square.x as f32, square.y as f32))
}

/// Each mark is bright on a larger dark copy, so that it shows on any tile. `size` is in squares.
fn draw_arrow(place: Rect, direction: Direction, size: f32) {
    let (across, down) = direction.offset();
    for (colour, size) in [(BACKGROUND, size + 0.1), (GOLDEN, size)] {
        let tip = vec2(across as f32, down as f32) * size * place.w;
        let (base, side) = (place.center() - tip / 2.0, tip.perp() * 0.87);
        draw_triangle(place.center() + tip, base + side, base - side, colour);
    }
}

fn draw_cross(place: Rect) {
    let Vec2 { x, y } = place.center();
    for (colour, arm, thickness) in [(BACKGROUND, 0.3, 0.2), (WARNING, 0.27, 0.11)] {
        let (arm, thickness) = (arm * place.w, thickness * place.w);
        draw_line(x - arm, y - arm, x + arm, y + arm, thickness, colour);
        draw_line(x - arm, y + arm, x + arm, y - arm, thickness, colour);
    }
}
