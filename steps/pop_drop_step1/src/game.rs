//! What is remembered, and what one tick does to it.

use kit::{Kit, Play};

use crate::board::Board;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(&mut kit.dice),
        }
    }
}

impl Play for Game {}
