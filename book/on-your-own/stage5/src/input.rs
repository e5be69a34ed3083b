//! What the player did in this frame.

use macroquad::prelude::*;

use crate::board::{DOWN, LEFT, RIGHT, UP};
use crate::game::Game;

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
}

pub fn again() -> bool {
    is_key_pressed(KeyCode::Space)
}
