//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{Fields, Scene};

use crate::board::Kind;
use crate::game::Game;
use crate::settings::*;

#[rustfmt::skip]
const LETTERS: &[(char, Kind)] = &[
    ('A', Kind::Apple), ('B', Kind::Bean), ('C', Kind::Coin), ('E', Kind::Egg),
];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        let is_new_board = scene.honeycomb(&mut self.board.rows, LETTERS);
        if is_new_board {
            self.shot = None;
        }
        scene.decimal("aim", &mut self.aim, FURTHEST_LEFT..=FURTHEST_RIGHT);
        scene.letter("loaded", &mut self.loaded, LETTERS);

        let mut position = None;
        if let Some(shot) = self.shot {
            position = Some(shot.position);
        }
        scene.derived_point("shot", position);
        scene.count("score", &mut self.score);
    }
}
