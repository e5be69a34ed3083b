//! What is remembered, and what one tick does to it.

use std::collections::VecDeque;

use macroquad::math::IVec2;

use crate::board::{Board, Event};

/// Two turns are enough to turn round. With more, the duck would seem slow to react.
const MAX_TURNS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Ready,
    Swimming,
    Bumped,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub phase: Phase,
    /// Turns that the player has asked for and no tick has taken yet.
    turns: VecDeque<IVec2>,
}

impl Game {
    pub fn new() -> Game {
        Game {
            board: Board::new(),
            phase: Phase::Ready,
            turns: VecDeque::new(),
        }
    }

    pub fn steer(&mut self, way: IVec2) {
        // She may set off any way. After that she can only turn to one side.
        let allowed = match self.turns.back() {
            Some(&last) => way != last && way != -last,
            None if self.phase == Phase::Ready => true,
            None => way != self.board.heading && way != -self.board.heading,
        };
        if allowed && self.turns.len() < MAX_TURNS {
            self.turns.push_back(way);
        }
    }

    pub fn tick(&mut self) {
        if self.phase == Phase::Ready && !self.turns.is_empty() {
            self.phase = Phase::Swimming;
        }
        if self.phase != Phase::Swimming {
            return;
        }
        if let Some(way) = self.turns.pop_front() {
            self.board.heading = way;
        }
        let event = self.board.swim();
        if event == Event::Bumped {
            self.phase = Phase::Bumped;
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Bumped
    }

    pub fn message(&self) -> &str {
        match self.phase {
            Phase::Ready => "Press an arrow key to set off.",
            Phase::Swimming => "",
            Phase::Bumped => "Bump! Press Space to try again.",
        }
    }
}
