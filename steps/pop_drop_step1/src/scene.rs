//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Scene};

use crate::board::Kind;
use crate::game::Game;

#[rustfmt::skip]
const LETTERS: &[(char, Kind)] = &[
    ('A', Kind::Apple), ('B', Kind::Bean), ('C', Kind::Coin), ('E', Kind::Egg),
];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        scene.honeycomb(&mut self.board.rows, LETTERS);
    }
}
