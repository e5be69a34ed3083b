//! What is drawn over the level to help the player.

use kit::{draw_disc, draw_label_centred};
use macroquad::prelude::*;

use crate::attempt::{Attempt, Motion};
use crate::hint::Hint;
use crate::layout::Layout;
use crate::search::Answer;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::view::View;

/// How far the tip of an arrow is from its centre, in squares.
const ARROW_SIZE: f32 = 0.15;

pub fn draw_marks(attempt: &Attempt, view: &View) {
    // A crate gets its cross when it has come to rest.
    let sliding = match attempt.motion {
        Motion::Walking { pushed, .. } => pushed.map(|index| attempt.board.crates[index].square),
        Motion::Standing => None,
    };
    let stuck = attempt.stuck.iter().copied();
    let at_rest = stuck.filter(|square| Some(*square) != sliding);
    for square in at_rest.take(MAX_CROSSES) {
        draw_cross(place(square, view));
    }
    if let Some(Hint::Ready(Answer::Found(pushes))) = &attempt.hint {
        let push = pushes[0];
        draw_arrow(place(push.from, view), push.direction, 2.0 * ARROW_SIZE);
    }
    let mut square = attempt.board.player;
    for direction in &attempt.way {
        square = square.next(*direction);
        draw_arrow(place(square, view), *direction, ARROW_SIZE);
    }
    if let Some(no_way) = &attempt.no_way {
        draw_no_entry(place(no_way.square, view));
    }
}

/// A few words for the player, if there is anything to say.
pub fn advice(attempt: &Attempt) -> Option<&str> {
    if let Some(hint) = &attempt.hint {
        return Some(match hint {
            Hint::Thinking(..) => "Thinking...",
            Hint::Ready(Answer::Found(_)) => "Push the crate that has an arrow.",
            Hint::Ready(Answer::Impossible) => "There is no solution from here.",
            Hint::Ready(Answer::GaveUp) => "Too hard! The search gave up.",
        });
    }
    match (attempt.stuck.is_empty(), attempt.pushes) {
        (true, _) => None,
        (false, 0) => Some("A crate is stuck from the start."),
        (false, _) => Some("A crate is stuck. Undo to free it."),
    }
}

/// The advice takes the place of the level's title.
pub fn draw_advice(text: &str, layout: Layout) {
    let area = layout.names_area();
    draw_label_centred(text, area.center().x, area.y + 12.0, 30.0, GOLDEN);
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

/// The cross is drawn twice, first large and dark and then bright, so that it shows on any tile.
fn draw_cross(place: Rect) {
    let Vec2 { x, y } = place.center();
    for (colour, arm, thickness) in [(BACKGROUND, 0.3, 0.2), (WARNING, 0.27, 0.11)] {
        let arm = arm * place.w;
        let thickness = thickness * place.w;
        draw_line(x - arm, y - arm, x + arm, y + arm, thickness, colour);
        draw_line(x - arm, y + arm, x + arm, y - arm, thickness, colour);
    }
}
