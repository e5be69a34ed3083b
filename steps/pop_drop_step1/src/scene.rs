//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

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
