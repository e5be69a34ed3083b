//! Real keys, mouse and fingers, turned into events and kept until a tick takes them.

use std::collections::VecDeque;

use ::scene::Event;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

use super::view::View;
use crate::input::key_for;

const MOUSE: u32 = 0;
const FINGERS: usize = 10;

pub(super) struct Hands {
    subscriber: usize,
    view: View,
    queue: Queue,
    /// What is really down. A key that repeats is not pressed again.
    keys: Vec<KeyCode>,
    mouse: bool,
    /// The system's name for each of our fingers 1 to 10.
    fingers: [Option<u64>; FINGERS],
    /// Presses of keys that are not a game's.
    others: Vec<KeyCode>,
    pub wants_to_quit: bool,
}

impl Hands {
    pub fn new(view: View) -> Hands {
        simulate_mouse_with_touch(false);
        Hands {
            subscriber: register_input_subscriber(),
            view,
            queue: Queue::default(),
            keys: Vec::new(),
            mouse: false,
            fingers: [None; FINGERS],
            others: Vec::new(),
            wants_to_quit: false,
        }
    }

    /// Collects what has happened since the last frame. Returns the keys that are not a game's.
    pub fn listen(&mut self, view: View) -> Vec<KeyCode> {
        self.view = view;
        let was_held = self.mouse;
        repeat_all_miniquad_input(self, self.subscriber);
        // macroquad reports a release when a drag comes back into the window, though it knows better.
        if was_held && !self.mouse && is_mouse_button_down(MouseButton::Left) {
            let release = self
                .queue
                .0
                .iter()
                .rposition(|&event| event == Event::PointerUp(MOUSE));
            self.mouse = release
                .and_then(|index| self.queue.0.remove(index))
                .is_some();
        }
        // On X11 macroquad gives up the mouse every frame, so a drag that left the window would
        // never be heard to end. Keep the mouse inside until its button is let go.
        if self.mouse && cfg!(target_os = "linux") {
            macroquad::miniquad::window::set_cursor_grab(true);
        }
        std::mem::take(&mut self.others)
    }

    /// `ticks_left` counts the ticks of this frame, from this one on.
    pub fn events_for_tick(&mut self, ticks_left: u32) -> Vec<Event> {
        self.queue.take(ticks_left)
    }

    fn push(&mut self, event: Event) {
        self.queue.push(event);
    }

    fn release_mouse(&mut self) {
        if std::mem::take(&mut self.mouse) {
            self.push(Event::PointerUp(MOUSE));
        }
    }
}

impl EventHandler for Hands {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // The repeat flag is no use: X11 sets it on the next press of a key let go out of focus.
    fn key_down_event(&mut self, code: KeyCode, with: KeyMods, _repeat: bool) {
        self.wants_to_quit |= with.ctrl && code == KeyCode::Q;
        if with.ctrl || with.alt || with.logo || self.keys.contains(&code) {
            return;
        }
        self.keys.push(code);
        match key_for(code) {
            Some(key) => self.push(Event::KeyDown(key)),
            None => self.others.push(code),
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        if self.keys.contains(&code) {
            self.keys.retain(|&other| other != code);
            self.queue.0.extend(key_for(code).map(Event::KeyUp));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.release_mouse();
            self.mouse = true;
            self.push(Event::PointerDown(
                MOUSE,
                self.view.to_game(vec2(x, y)).into(),
            ));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        if self.mouse {
            self.push(Event::PointerMove(
                MOUSE,
                self.view.to_game(vec2(x, y)).into(),
            ));
        }
    }

    // `Unknown` is how macroquad says that the mouse came into the window with no button down.
    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if matches!(button, MouseButton::Left | MouseButton::Unknown) {
            self.release_mouse();
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let slot_of = |wanted| self.fingers.iter().position(|&finger| finger == wanted);
        let free = slot_of(None).filter(|_| phase == TouchPhase::Started);
        let Some(slot) = slot_of(Some(id)).or(free) else {
            return;
        };
        let (finger, at) = (slot as u32 + 1, self.view.to_game(vec2(x, y)).into());
        let event = match phase {
            TouchPhase::Started => Event::PointerDown(finger, at),
            TouchPhase::Moved => Event::PointerMove(finger, at),
            TouchPhase::Ended | TouchPhase::Cancelled => Event::PointerUp(finger),
        };
        self.fingers[slot] = Some(id).filter(|_| event != Event::PointerUp(finger));
        self.push(event);
    }

    /// Also called when the window loses the focus, after which no release would reach us.
    fn window_minimized_event(&mut self) {
        for code in self.keys.clone() {
            self.key_up_event(code, KeyMods::default());
        }
        for id in self.fingers.into_iter().flatten() {
            self.touch_event(TouchPhase::Cancelled, id, 0.0, 0.0);
        }
        self.release_mouse();
    }
}

/// A frame may get no tick or several, and a tap may begin and end within one frame. The queue
/// sees to it that each press is seen by exactly one tick, with its key still down.
#[derive(Default)]
struct Queue(VecDeque<Event>);

impl Queue {
    fn push(&mut self, event: Event) {
        if let (Some(Event::PointerMove(last, _)), Event::PointerMove(finger, _)) =
            (self.0.back(), event)
            && *last == finger
        {
            self.0.pop_back();
        }
        self.0.push_back(event);
    }

    fn take(&mut self, ticks_left: u32) -> Vec<Event> {
        let mut taken = Vec::new();
        while let Some(&next) = self.0.front()
            && !taken.iter().any(|&earlier| must_wait(earlier, next))
        {
            // A press comes as late in a slow frame as it can, or a tap would pass for a long hold.
            let is_press = matches!(next, Event::KeyDown(_) | Event::PointerDown(..));
            if is_press && self.0.len() < ticks_left as usize {
                break;
            }
            taken.extend(self.0.pop_front());
        }
        taken
    }
}

/// Would `next` hide `earlier` from a tick that got both?
fn must_wait(earlier: Event, next: Event) -> bool {
    use Event::*;
    match (earlier, next) {
        (KeyDown(one), KeyUp(other)) => one == other,
        (PointerDown(one, _), PointerMove(other, _) | PointerUp(other)) => one == other,
        (PointerMove(one, _), PointerUp(other)) => one == other,
        (PointerUp(_), PointerDown(..)) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Event::*;
    use super::*;
    use ::scene::Key;

    fn ticks(events: &[Event]) -> Vec<Vec<Event>> {
        let mut queue = Queue::default();
        events.iter().for_each(|&event| queue.push(event));
        std::iter::repeat_with(|| queue.take(1))
            .take_while(|tick| !tick.is_empty())
            .collect()
    }

    #[test]
    fn two_taps_in_one_frame_are_two_presses() {
        let (down, up) = (KeyDown(Key::Left), KeyUp(Key::Left));
        assert_eq!(
            ticks(&[down, up, down, up]),
            [vec![down], vec![up, down], vec![up]]
        );
    }

    #[test]
    fn a_slow_frame_begins_with_its_releases_and_ends_with_its_presses() {
        let (up, down) = (KeyUp(Key::Left), KeyDown(Key::Right));
        let mut queue = Queue([up, down].into());
        assert_eq!(
            [3, 2, 1].map(|left| queue.take(left)),
            [vec![up], vec![], vec![down]]
        );
    }

    #[test]
    fn a_flick_in_one_frame_is_a_press_a_move_and_a_release() {
        let (down, up) = (PointerDown(0, [0.0, 0.0]), PointerUp(0));
        let (near, far) = (PointerMove(0, [1.0, 0.0]), PointerMove(0, [1.0, 1.0]));
        assert_eq!(ticks(&[down, near, far, up]), [[down], [far], [up]]);
    }
}
