//! One attempt at a level: the board, and the moves that have been made on it.

use assets::sokoban::{GOAL, PUSH, STEP, UNDO};
use kit::Kit;

use crate::board::{Board, Move};
use crate::settings::*;
use crate::square::Direction;

/// The board has already changed when a walk begins. This says how far the picture has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    Standing,
    Walking { ticks: u32, pushed: Option<usize> },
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
}

impl Attempt {
    pub fn new(board: Board) -> Attempt {
        Attempt {
            start: board.clone(),
            board,
            motion: Motion::Standing,
            stride: 0,
            history: Vec::new(),
            moves: 0,
            pushes: 0,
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
            }
            kit.play(UNDO);
        }
    }

    /// Is every crate on a goal, and has the last crate stopped sliding?
    pub fn is_solved(&self) -> bool {
        self.motion == Motion::Standing && self.board.is_solved()
    }
}
