//! What is remembered, and what one tick does to it.

use std::collections::VecDeque;

use macroquad::math::IVec2;

use crate::board::{Board, Event};
use crate::settings::DAY;

/// Two turns are enough to turn round. With more, the duck would seem slow to react.
const MAX_TURNS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Ready,
    Swimming,
    Bumped,
    Dusk,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub phase: Phase,
    /// Ticks since the duck set off.
    pub ticks: u32,
    /// Turns that the player has asked for and no tick has taken yet.
    turns: VecDeque<IVec2>,
}

impl Game {
    pub fn new(seed: u64) -> Game {
        Game {
            board: Board::new(seed),
            phase: Phase::Ready,
            ticks: 0,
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

    pub fn tick(&mut self) -> Option<Event> {
        if self.phase == Phase::Ready && !self.turns.is_empty() {
            self.phase = Phase::Swimming;
        }
        if self.phase == Phase::Swimming && self.ticks == DAY {
            self.phase = Phase::Dusk;
        }
        if self.phase != Phase::Swimming {
            return None;
        }
        self.ticks += 1;
        if let Some(way) = self.turns.pop_front() {
            self.board.heading = way;
        }
        let event = self.board.swim();
        if event == Event::Bumped {
            self.phase = Phase::Bumped;
        }
        Some(event)
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Bumped || self.phase == Phase::Dusk
    }

    /// How much of the day has gone, from 0 to 1.
    pub fn dusk(&self) -> f32 {
        self.ticks as f32 / DAY as f32
    }

    pub fn message(&self) -> &str {
        match self.phase {
            Phase::Ready => "Lead the ducklings to the nest. Steer with the arrows.",
            Phase::Swimming => "",
            Phase::Bumped => "Bump! Press Space to try again.",
            Phase::Dusk => "Bedtime. Press Space for another day.",
        }
    }
}
