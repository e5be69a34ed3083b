//! The state as text, for the scenes in `checks` and for F4.

use kit::{Fields, Scene};

use crate::board::Cover;
use crate::game::Game;

const COVERS: &[(char, Cover)] = &[
    ('#', Cover::Closed),
    ('F', Cover::Flagged),
    ('.', Cover::Open),
];
const MINES: &[(char, bool)] = &[('.', false), ('*', true)];

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        scene.letters("board", &mut self.board.covers, COVERS);
        scene.letters("mines", &mut self.board.mines, MINES);
        scene.count("streak", &mut self.streak);
        scene.count("best", &mut self.best);
    }
}
