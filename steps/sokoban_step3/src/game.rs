//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play};

use crate::board::{Board, Map};
use crate::settings::*;
use crate::square::Direction;

const ARROWS: [(Key, Direction); 4] = [
    (Key::Left, Direction::Left),
    (Key::Right, Direction::Right),
    (Key::Up, Direction::Up),
    (Key::Down, Direction::Down),
];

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

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        for (key, direction) in ARROWS {
            if kit.pressed(key) {
                self.board.try_move(direction);
                // With several keys down, only one counts.
                break;
            }
        }
    }
}
