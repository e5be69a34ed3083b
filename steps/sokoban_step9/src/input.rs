//! Turns keys into commands, one at a time, and loses none.

use std::collections::VecDeque;

use kit::{Button, Key, Kit};
use macroquad::math::Rect;

use crate::layout::Layout;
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

const BUTTONS: [Button; 7] = [
    Button::new("Menu", Key::Escape, Rect::new(16.0, 770.0, 180.0, 150.0)),
    Button::new("Reset", Key::R, Rect::new(200.0, 770.0, 180.0, 150.0)),
    Button::new("Undo", Key::U, Rect::new(424.0, 770.0, 180.0, 150.0)),
    Button::arrow(Key::Left, Rect::new(648.0, 770.0, 154.0, 150.0)),
    Button::arrow(Key::Up, Rect::new(802.0, 770.0, 154.0, 150.0)),
    Button::arrow(Key::Down, Rect::new(956.0, 770.0, 154.0, 150.0)),
    Button::arrow(Key::Right, Rect::new(1110.0, 770.0, 154.0, 150.0)),
];

const UPRIGHT_BUTTONS: [Button; 7] = [
    Button::new("Menu", Key::Escape, Rect::new(16.0, 840.0, 180.0, 84.0)),
    Button::new("Reset", Key::R, Rect::new(16.0, 948.0, 180.0, 84.0)),
    Button::new("Undo", Key::U, Rect::new(16.0, 1056.0, 180.0, 84.0)),
    Button::arrow(Key::Left, Rect::new(252.0, 940.0, 124.0, 100.0)),
    Button::arrow(Key::Up, Rect::new(376.0, 840.0, 124.0, 100.0)),
    Button::arrow(Key::Down, Rect::new(376.0, 1040.0, 124.0, 100.0)),
    Button::arrow(Key::Right, Rect::new(500.0, 940.0, 124.0, 100.0)),
];

/// The first is the Menu button.
pub fn buttons(layout: Layout) -> [Button; 7] {
    match layout {
        Layout::Wide => BUTTONS,
        Layout::Upright => UPRIGHT_BUTTONS,
    }
}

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

pub fn is_confirmed(kit: &Kit) -> bool {
    kit.pressed(Key::Enter) || kit.pressed(Key::Space)
}
