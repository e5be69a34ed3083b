//! What is remembered, and what one tick does to it.

use kit::{Kit, Play};

use crate::board::Board;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
}

impl Game {
    pub fn new(_kit: &mut Kit) -> Game {
        let board = Board::five_blocks();
        Game { board }
    }
}

impl Play for Game {}
