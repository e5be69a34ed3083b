//! What is remembered, and what one tick does to it.

use kit::Play;

use crate::board::{Board, Map};
use crate::settings::*;

#[derive(Debug)]
pub struct Game {
    pub levels: Vec<Map>,
    /// The first level is 1.
    pub level: usize,
    pub board: Board,
}

impl Game {
    pub fn new(levels: Vec<Map>) -> Game {
        let board = Board::new(levels[START_LEVEL - 1].clone());
        Game {
            levels,
            level: START_LEVEL,
            board,
        }
    }

    pub fn last_level(&self) -> usize {
        self.levels.len()
    }

    pub fn open(&mut self, level: usize) {
        self.level = level;
        self.begin(Board::new(self.levels[level - 1].clone()));
    }

    pub fn begin(&mut self, board: Board) {
        self.board = board;
    }
}

impl Play for Game {}
