//! The input state: which keys and pointers are down. Only [`Event`]s change it, whether they come
//! from a window (`window/devices.rs`) or from a scene (`player.rs`).

mod button;

pub use button::Button;
use macroquad::math::Vec2;
use scene::{Event, Key};

/// A kind of input that the window or the page handles differently once the game has used it.
#[derive(Clone, Copy)]
pub(crate) enum Extra {
    Hover,
    RightClick,
    Wheel,
    Drag,
    Buttons,
}

/// A key's place in a set of keys.
pub(crate) fn bit(key: Key) -> u64 {
    1 << key as u32
}

#[derive(Default)]
pub(crate) struct Input {
    keyboard: u64,
    pressed: u64,
    /// The fingers that came down on a button, each with the key that it holds now.
    on_buttons: Vec<(u32, Option<Key>)>,
    /// The first finger that came down anywhere else.
    pointing: Option<u32>,
    /// Where that finger came down.
    pointing_from: Vec2,
    pub pointer: Vec2,
    pub pointer_pressed: bool,
    pub pointer_released: bool,
    pub hover: Option<Vec2>,
    pub right_click: Option<Vec2>,
    pub wheel: i32,
    pub typed: Option<char>,
}

impl Input {
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed & bit(key) != 0
    }

    pub fn held(&self, key: Key) -> bool {
        self.keyboard & bit(key) != 0 || self.on_buttons.iter().any(|on| on.1 == Some(key))
    }

    pub fn pointer_held(&self) -> bool {
        self.pointing.is_some()
    }

    pub fn apply(&mut self, event: Event, buttons: &[Button]) {
        let key_at =
            |at: scene::Point| Some(buttons.iter().find(|b| b.area.contains(at.into()))?.key);
        if let Event::PointerDown(0, at) | Event::PointerMove(0, at) = event {
            self.hover = Some(at.into());
        }
        match event {
            Event::KeyDown(key) => {
                self.press(key);
                self.keyboard |= bit(key);
            }
            Event::Hover(at) => self.hover = Some(at.into()),
            Event::RightClick(at) => self.right_click = Some(at.into()),
            Event::Wheel(notches) => self.wheel = self.wheel.saturating_add(notches),
            Event::Typed(letter) => self.typed = Some(letter),
            Event::KeyUp(key) => self.keyboard &= !bit(key),
            Event::PointerDown(finger, at) => {
                self.apply(Event::PointerUp(finger), buttons);
                if let Some(key) = key_at(at) {
                    self.hold_button(finger, Some(key));
                } else if self.pointing.is_none() {
                    self.pointing = Some(finger);
                    self.pointer = at.into();
                    self.pointing_from = self.pointer;
                    self.pointer_pressed = true;
                }
            }
            Event::PointerMove(finger, at) => {
                if self.pointing == Some(finger) {
                    self.pointer = at.into();
                } else if self.on_buttons.iter().any(|on| on.0 == finger) {
                    self.hold_button(finger, key_at(at));
                }
            }
            Event::PointerUp(finger) => {
                self.on_buttons.retain(|on| on.0 != finger);
                if self.pointing == Some(finger) {
                    self.pointing = None;
                    self.pointer_released = true;
                }
            }
            // The drag ends where it began, so it moves nothing.
            Event::PointerCancel(finger) => {
                if self.pointing == Some(finger) {
                    self.pointer = self.pointing_from;
                }
                self.apply(Event::PointerUp(finger), buttons);
            }
        }
    }

    /// The events that would let go of everything, and finish no drag.
    pub fn releases(&self) -> Vec<Event> {
        let keys = Key::all()
            .filter(|&key| self.keyboard & bit(key) != 0)
            .map(Event::KeyUp);
        let fingers = self.on_buttons.iter().map(|on| on.0).chain(self.pointing);
        keys.chain(fingers.map(Event::PointerCancel)).collect()
    }

    pub fn end_tick(&mut self) {
        self.pressed = 0;
        self.pointer_pressed = false;
        self.pointer_released = false;
        self.right_click = None;
        self.wheel = 0;
        self.typed = None;
    }

    fn press(&mut self, key: Key) {
        if !self.held(key) {
            self.pressed |= bit(key);
            self.typed = key.letter(self.held(Key::Shift)).or(self.typed);
        }
    }

    fn hold_button(&mut self, finger: u32, key: Option<Key>) {
        if let Some(key) = key {
            self.press(key);
        }
        self.on_buttons.retain(|on| on.0 != finger);
        self.on_buttons.push((finger, key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use macroquad::math::vec2;

    #[test]
    fn a_press_counts_once() {
        let mut input = Input::default();
        input.apply(Event::KeyDown(Key::Z), &[]);
        assert!(input.pressed(Key::Z));
        input.end_tick();
        input.apply(Event::KeyDown(Key::Z), &[]);
        assert!(input.held(Key::Z) && !input.pressed(Key::Z));
    }

    #[test]
    fn fingers_hold_buttons_slide_between_them_and_leave_the_pointer_free() {
        let pad = Button::pad(100.0, 100.0, 50.0);
        let mut input = Input::default();
        input.apply(Event::PointerDown(1, [50.0, 100.0]), &pad);
        input.apply(Event::PointerDown(2, [100.0, 50.0]), &pad);
        assert!(input.pressed(Key::Left) && input.pressed(Key::Up) && !input.pointer_held());

        input.end_tick();
        input.apply(Event::PointerMove(1, [150.0, 100.0]), &pad);
        input.apply(Event::PointerMove(2, [101.0, 50.0]), &pad);
        input.apply(Event::PointerDown(3, [300.0, 300.0]), &pad);
        assert!(input.pressed(Key::Right) && !input.held(Key::Left));
        assert!(input.held(Key::Up) && !input.pressed(Key::Up));
        assert!(input.pointer_pressed && input.pointer == vec2(300.0, 300.0));

        for event in input.releases() {
            input.apply(event, &pad);
        }
        assert!(!input.held(Key::Right) && !input.held(Key::Up) && input.pointer_released);
    }
}
