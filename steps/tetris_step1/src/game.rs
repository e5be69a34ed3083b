//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play};

use crate::board::Board;
use crate::piece::{Piece, random_kind};

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub piece: Piece,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(),
            piece: Piece::new(random_kind(&mut kit.dice)),
        }
    }

    fn steer(&mut self, kit: &Kit) {
        if kit.pressed(Key::Left) {
            self.piece.col -= 1;
        }
        if kit.pressed(Key::Right) {
            self.piece.col += 1;
        }
        if kit.pressed(Key::Down) {
            self.piece.row += 1;
        }
        if kit.pressed(Key::Up) {
            self.piece.rotation = (self.piece.rotation + 1) % 4;
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.steer(kit);
    }
}
