//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play};

use crate::attempt::{Attempt, Motion};
use crate::board::{Board, Map};
use crate::input::{Command, Input};
use crate::settings::*;

#[derive(Debug)]
pub struct Game {
    pub levels: Vec<Map>,
    /// The first level is 1.
    pub level: usize,
    pub attempt: Attempt,
    input: Input,
}

impl Game {
    pub fn new(levels: Vec<Map>) -> Game {
        let board = Board::new(levels[START_LEVEL - 1].clone());
        Game {
            levels,
            level: START_LEVEL,
            attempt: Attempt::new(board),
            input: Input::default(),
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
        self.attempt = Attempt::new(board);
        self.input = Input::default();
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.input.listen(kit);
        if kit.pressed(Key::R) {
            self.begin(self.attempt.start.clone());
        }
        self.attempt.keep_walking();
        if self.attempt.is_solved() {
            // After the last level, `%` goes round to the first.
            self.open(self.level % self.last_level() + 1);
        } else if self.attempt.motion == Motion::Standing {
            match self.input.take(kit) {
                Some(Command::Go(direction)) => self.attempt.start_move(direction),
                Some(Command::Undo) => self.attempt.undo(),
                None => {}
            }
        }
    }
}
