//! Keys that repeat when they are held, and the buttons that act as keys.

use kit::{Button, Key, Kit};
use macroquad::math::Rect;

use crate::settings::*;
use crate::timer::Timer;

pub const BUTTONS: [Button; 8] = [
    Button::arrow(Key::Left, Rect::new(16.0, 696.0, 104.0, 96.0)),
    Button::arrow(Key::Right, Rect::new(120.0, 696.0, 104.0, 96.0)),
    Button::arrow(Key::Down, Rect::new(16.0, 792.0, 208.0, 72.0)),
    Button::new("Turn L", Key::Z, Rect::new(238.0, 696.0, 104.0, 96.0)),
    Button::new("Turn R", Key::Up, Rect::new(342.0, 696.0, 104.0, 96.0)),
    Button::new("Drop", Key::Space, Rect::new(238.0, 792.0, 208.0, 72.0)),
    Button::new("Hold", Key::C, Rect::new(334.0, 614.0, 112.0, 72.0)),
    Button::new("Pause", Key::P, Rect::new(334.0, 4.0, 112.0, 72.0)),
];

#[derive(Debug)]
pub struct Controls {
    /// -1 for left, and 1 for right.
    direction: i32,
    repeat: Timer,
    down: Timer,
}

impl Controls {
    pub fn new() -> Controls {
        Controls {
            direction: 1,
            repeat: Timer::new(HELD_TICKS),
            down: Timer::new(HELD_TICKS),
        }
    }

    /// Which way the piece should move on this tick, or `None` if it should not move.
    pub fn sideways(&mut self, kit: &Kit) -> Option<i32> {
        if kit.pressed(Key::Left) || kit.pressed(Key::Right) {
            self.direction = if kit.pressed(Key::Right) { 1 } else { -1 };
            self.repeat = Timer::new(HELD_TICKS);
            return Some(self.direction);
        }

        self.direction = match (kit.held(Key::Left), kit.held(Key::Right)) {
            (false, false) => return None,
            (true, false) => -1,
            (false, true) => 1,
            // The key that was pressed last wins.
            (true, true) => self.direction,
        };
        if self.repeat.tick() {
            self.repeat = Timer::new(REPEAT_TICKS);
            return Some(self.direction);
        }
        None
    }

    /// Has Down been held for long enough to speed up the fall?
    pub fn soft_drop(&mut self, kit: &Kit) -> bool {
        if kit.pressed(Key::Down) {
            self.down = Timer::new(HELD_TICKS);
            return false;
        }
        kit.held(Key::Down) && self.down.tick()
    }
}
