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

/// The board has already changed when a walk begins. This says how far the picture has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
}

#[derive(Debug)]
pub struct Game {
    pub levels: Vec<Map>,
    /// The first level is 1.
    pub level: usize,
    pub board: Board,
    /// The board as the level began, for starting again.
    start: Board,
    pub motion: Motion,
    /// The total of the ticks spent walking. It chooses the picture of the feet.
    pub stride: u32,
}

impl Game {
    pub fn new(levels: Vec<Map>) -> Game {
        let board = Board::new(levels[START_LEVEL - 1].clone());
        Game {
            levels,
            level: START_LEVEL,
            start: board.clone(),
            board,
            motion: Motion::Standing,
            stride: 0,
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
        self.start = board.clone();
        self.board = board;
        self.motion = Motion::Standing;
    }

    fn start_move(&mut self, direction: Direction) {
        if let Some(made) = self.board.try_move(direction) {
            let pushed = made.pushed;
            self.motion = Motion::Walking { ticks: 0, pushed };
        }
    }

    fn keep_walking(&mut self) {
        if let Motion::Walking { ticks, .. } = &mut self.motion {
            *ticks += 1;
            self.stride += 1;
            if *ticks == WALK_TICKS {
                self.motion = Motion::Standing;
            }
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::R) {
            self.begin(self.start.clone());
        }
        self.keep_walking();
        if self.motion != Motion::Standing {
            return;
        }
        if self.board.is_solved() {
            // After the last level, `%` goes round to the first.
            self.open(self.level % self.last_level() + 1);
            return;
        }
        for (key, direction) in ARROWS {
            if kit.held(key) {
                self.start_move(direction);
                // With several keys down, only one counts.
                break;
            }
        }
    }
}
