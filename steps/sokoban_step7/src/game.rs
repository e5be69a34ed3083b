//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play};

use crate::board::{Board, Map, Move};
use crate::input::{Command, Input};
use crate::settings::*;
use crate::square::Direction;

/// The board has already changed when a walk begins. This says how far the picture has got.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
}

pub struct Game {
    pub levels: Vec<Map>,
    /// The first level is 1.
    pub level: usize,
    pub board: Board,
    /// The board as the level began, for starting again.
    start: Board,
    pub motion: Motion,
    /// Ticks spent walking, in all. It picks the picture of the feet.
    pub stride: u32,
    input: Input,
    /// Every move since the start, the latest last.
    history: Vec<Move>,
    pub moves: u32,
    pub pushes: u32,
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
            input: Input::default(),
            history: Vec::new(),
            moves: 0,
            pushes: 0,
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
        self.input = Input::default();
        self.history.clear();
        self.moves = 0;
        self.pushes = 0;
    }

    fn start_move(&mut self, direction: Direction) {
        if let Some(made) = self.board.try_move(direction) {
            let pushed = made.pushed;
            self.motion = Motion::Walking { ticks: 0, pushed };
            self.history.push(made);
            self.moves += 1;
            if pushed.is_some() {
                self.pushes += 1;
            }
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

    fn undo(&mut self) {
        if let Some(last) = self.history.pop() {
            self.board.take_back(last);
            self.moves = self.moves.saturating_sub(1);
            if last.pushed.is_some() {
                self.pushes = self.pushes.saturating_sub(1);
            }
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.input.listen(kit);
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
        match self.input.take(kit) {
            Some(Command::Go(direction)) => self.start_move(direction),
            Some(Command::Undo) => self.undo(),
            None => {}
        }
    }
}
