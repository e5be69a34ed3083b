//! Turns keys into commands, one at a time, and loses none.

use std::collections::VecDeque;

use kit::{Key, Kit};

use crate::settings::*;
use crate::square::Direction;

#[derive(Clone, Copy, Debug)]
pub enum Command {
    Go(Direction),
    Undo,
}

const KEYS: [(Key, Command); 6] = [
    (Key::Left, Command::Go(Direction::Left)),
    (Key::Right, Command::Go(Direction::Right)),
    (Key::Up, Command::Go(Direction::Up)),
    (Key::Down, Command::Go(Direction::Down)),
    (Key::U, Command::Undo),
    (Key::Z, Command::Undo),
];

#[derive(Debug, Default)]
pub struct Input {
    /// Presses that have not been played yet, oldest first.
    waiting: VecDeque<Command>,
    /// The latest press. It repeats if its key is still down.
    latest: Option<(Key, Command)>,
    ticks_to_repeat: u32,
}

impl Input {
    /// Call this every tick, even in the middle of a move.
    pub fn listen(&mut self, kit: &Kit) {
        self.ticks_to_repeat = self.ticks_to_repeat.saturating_sub(1);
        for (key, command) in KEYS {
            if kit.pressed(key) {
                self.waiting.push_back(command);
                self.latest = Some((key, command));
                self.ticks_to_repeat = kit::ticks(REPEAT_SECONDS);
                return;
            }
        }
    }

    /// Call this when the game is ready for a command.
    pub fn take(&mut self, kit: &Kit) -> Option<Command> {
        if let Some(command) = self.waiting.pop_front() {
            return Some(command);
        }
        let (key, command) = self.latest?;
        if !kit.held(key) || self.ticks_to_repeat > 0 {
            return None;
        }
        self.ticks_to_repeat = WALK_TICKS;
        Some(command)
    }
}
