//! What the player did in this frame.

use macroquad::prelude::*;

use crate::board::{DOWN, LEFT, RIGHT, UP};
use crate::game::{Game, Phase};
use crate::settings::{CELL, HEIGHT};
use crate::{draw, view};

const ARROWS: [(KeyCode, IVec2); 4] = [
    (KeyCode::Up, UP),
    (KeyCode::Down, DOWN),
    (KeyCode::Left, LEFT),
    (KeyCode::Right, RIGHT),
];

pub fn steer(game: &mut Game) {
    for (key, way) in ARROWS {
        if is_key_pressed(key) {
            game.steer(way);
        }
    }
    if is_mouse_button_pressed(MouseButton::Left) {
        let towards = view::pointer() - draw::centre(game.board.duck.at);
        game.steer(way_of_tap(game, towards));
    }
}

/// A tap sets her off towards it, or turns her to the side that it is on.
pub fn way_of_tap(game: &Game, towards: Vec2) -> IVec2 {
    let across = if game.phase == Phase::Ready {
        towards.x.abs() > towards.y.abs()
    } else {
        game.board.heading.x == 0
    };
    if across {
        if towards.x < 0.0 { LEFT } else { RIGHT }
    } else if towards.y < 0.0 {
        UP
    } else {
        DOWN
    }
}

pub fn again() -> bool {
    // Only a tap on the message counts, or a late tap to steer would start a new game.
    let on_message = view::pointer().y > HEIGHT - CELL;
    is_key_pressed(KeyCode::Space) || (on_message && is_mouse_button_pressed(MouseButton::Left))
}
