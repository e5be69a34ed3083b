//! The state as text, for the scenes in `checks` and for F4.

use kit::{Fields, Scene};

use crate::board::Star;
use crate::game::Game;

const LETTERS: &[(char, Star)] = &[('.', Star::Dark), ('*', Star::Lit)];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        scene.letters("board", &mut self.board.stars, LETTERS);
        scene.count("score", &mut self.score);
        scene.count("best", &mut self.best);
    }
}
