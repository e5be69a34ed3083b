//! One attempt at a level: the board, and the moves that have been made on it.

use std::collections::VecDeque;

use assets::sokoban::{GOAL, PUSH, STEP, UNDO};
use kit::Kit;

use crate::board::{Board, Move};
use crate::hint::Hint;
use crate::settings::*;
use crate::square::{Direction, Square};
use crate::stuck::stuck_crates;
use crate::walk::way_to;
use crate::warehouse::Warehouse;

/// The board has already changed when a walk begins. This says how far the picture has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
}

/// A click on a square that the player cannot walk to.
#[derive(Debug)]
pub struct NoWay {
    pub square: Square,
    ticks_left: u32,
}

impl NoWay {
    fn new(square: Square) -> Self {
        Self {
            square,
            ticks_left: NO_WAY_TICKS,
        }
    }
}

#[derive(Debug)]
pub struct Attempt {
    pub board: Board,
    /// The board as the level began, for starting again.
    pub start: Board,
    pub motion: Motion,
    /// The total of the ticks spent walking. It chooses the picture of the feet.
    pub stride: u32,
    /// Every move since the start. The latest move is at the end.
    history: Vec<Move>,
    pub moves: u32,
    pub pushes: u32,
    /// The moves that are still to be made, on the way to a click.
    pub way: VecDeque<Direction>,
    pub no_way: Option<NoWay>,
    warehouse: Warehouse,
    /// The squares of the crates that can never reach a goal.
    pub stuck: Vec<Square>,
    pub hint: Option<Hint>,
}

impl Attempt {
    pub fn new(board: Board) -> Attempt {
        let warehouse = Warehouse::new(&board);
        let stuck = stuck_crates(&board, &warehouse);
        Attempt {
            start: board.clone(),
            board,
            motion: Motion::Standing,
            stride: 0,
            history: Vec::new(),
            moves: 0,
            pushes: 0,
            way: VecDeque::new(),
            no_way: None,
            warehouse,
            stuck,
            hint: None,
        }
    }

    pub fn start_move(&mut self, direction: Direction, kit: &mut Kit) {
        if let Some(made) = self.board.try_move(direction) {
            let pushed = made.pushed;
            self.motion = Motion::Walking { ticks: 0, pushed };
            self.history.push(made);
            self.moves += 1;
            if pushed.is_some() {
                self.pushes += 1;
                self.crates_moved();
            }
            let sound = match pushed {
                Some(index) if self.board.is_goal(self.board.crates[index].square) => GOAL,
                Some(_) => PUSH,
                None => STEP,
            };
            kit.play(sound);
        }
    }

    pub fn keep_walking(&mut self) {
        if let Motion::Walking { ticks, .. } = &mut self.motion {
            *ticks += 1;
            self.stride += 1;
            if *ticks == WALK_TICKS {
                self.motion = Motion::Standing;
            }
        }
    }

    pub fn undo(&mut self, kit: &mut Kit) {
        if let Some(last) = self.history.pop() {
            self.board.take_back(last);
            self.moves = self.moves.saturating_sub(1);
            if last.pushed.is_some() {
                self.pushes = self.pushes.saturating_sub(1);
                self.crates_moved();
            }
            kit.play(UNDO);
        }
    }

    /// Is every crate on a goal, and has the last crate stopped sliding?
    pub fn is_solved(&self) -> bool {
        self.motion == Motion::Standing && self.board.is_solved()
    }

    pub fn walk_to(&mut self, square: Square) {
        self.no_way = None;
        match way_to(&self.board, square) {
            Some(way) => self.way = VecDeque::from(way),
            None => self.no_way = Some(NoWay::new(square)),
        }
    }

    pub fn count_down_no_way(&mut self) {
        if let Some(no_way) = &mut self.no_way {
            no_way.ticks_left -= 1;
            if no_way.ticks_left == 0 {
                self.no_way = None;
            }
        }
    }

    fn crates_moved(&mut self) {
        self.stuck = stuck_crates(&self.board, &self.warehouse);
        self.hint = None;
    }

    pub fn ask_for_hint(&mut self) {
        if self.hint.is_none() {
            let is_stuck = !self.stuck.is_empty();
            self.hint = Some(Hint::new(&self.warehouse, &self.board, is_stuck));
        }
    }
}
