//! Turns keyboard, mouse and touch input from macroquad into a queue of [`Event`]s.

use ::scene::{Event, Key, Point};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

use super::keyboard::{Command, Meaning, meaning};
use super::queue::Queue;
use super::view::View;

const MOUSE: u32 = 0;
const MAX_FINGERS: usize = 10;
/// A finger that stays down for this long is a right click.
const LONG_PRESS_SECONDS: f64 = 0.4;
/// A finger that moves this many of the game's pixels is a drag, and not a long press.
const DRAG_THRESHOLD: f32 = 12.0;

/// A touch that may yet be a tap, a drag or a long press.
#[derive(Clone, Copy)]
struct PendingTouch {
    finger: u32,
    at: Point,
    since: f64,
}

pub(super) struct Devices {
    subscriber: usize,
    view: View,
    pub queue: Queue,
    /// What is really down. A key that repeats is not pressed again.
    keys: Vec<(KeyCode, Meaning)>,
    /// A key press's code and letter arrive separately, in an order that depends on the system.
    pending_code: Option<KeyCode>,
    pending_letter: Option<char>,
    mouse: bool,
    /// Where the mouse has moved to, since a game was last told.
    pub hover: Option<Point>,
    /// The system's name for each of our fingers 1 to 10.
    fingers: [Option<u64>; MAX_FINGERS],
    /// In a game that has a use for a long press: the buttons, which have none.
    pub long_press_outside: Option<Vec<Rect>>,
    pending_touch: Option<PendingTouch>,
    commands: Vec<Command>,
    pub wants_to_quit: bool,
}

impl Devices {
    pub fn new(view: View) -> Devices {
        simulate_mouse_with_touch(false);
        Devices {
            subscriber: register_input_subscriber(),
            view,
            queue: Queue::default(),
            keys: Vec::new(),
            pending_code: None,
            pending_letter: None,
            mouse: false,
            hover: None,
            fingers: [None; MAX_FINGERS],
            long_press_outside: None,
            pending_touch: None,
            commands: Vec::new(),
            wants_to_quit: false,
        }
    }

    /// Collects what has happened since the last frame. Returns the keys that are not a game's.
    pub fn poll_input(&mut self, view: View) -> Vec<Command> {
        self.view = view;
        let was_held = self.mouse;
        repeat_all_miniquad_input(self, self.subscriber);
        self.queue_pending_key();
        // macroquad reports a false release when a drag comes back into the window.
        if was_held && !self.mouse && is_mouse_button_down(MouseButton::Left) {
            self.mouse = self.queue.take_back(Event::PointerUp(MOUSE));
        }
        // On X11 macroquad gives up the mouse every frame, so a drag that left the window would
        // never be seen to end. Keep the mouse inside until its button is let go.
        if self.mouse && cfg!(target_os = "linux") {
            macroquad::miniquad::window::set_cursor_grab(true);
        }
        #[cfg(windows)]
        if self.mouse && crate::platform::mouse_was_let_go() {
            self.release_mouse();
        }
        let is_long = |touch: &mut PendingTouch| get_time() - touch.since >= LONG_PRESS_SECONDS;
        if let Some(PendingTouch { finger, at, .. }) = self.pending_touch.take_if(is_long) {
            self.fingers[finger as usize - 1] = None;
            self.queue.push(Event::RightClick(at));
        }
        std::mem::take(&mut self.commands)
    }

    pub fn holds(&self, meaning: Meaning) -> bool {
        self.keys.iter().any(|key| key.1 == meaning)
    }

    /// Is this the release of something that is really still down?
    pub fn still_holds(&self, release: Event) -> bool {
        match release {
            Event::KeyUp(key) => self.holds(Meaning::Game(key)),
            _ => release == Event::PointerUp(MOUSE) && self.mouse,
        }
    }

    fn place(&self, x: f32, y: f32) -> Point {
        self.view.to_game(vec2(x, y)).into()
    }

    fn queue_pending_key(&mut self) {
        let code = self.pending_code.take();
        let letter = self.pending_letter.take();
        let meaning = meaning(code.unwrap_or(KeyCode::Unknown), letter);
        // A key that repeats is already down.
        let is_same = |key: &(KeyCode, Meaning)| match code {
            None | Some(KeyCode::Unknown) => key.1 == meaning && meaning != Meaning::Nothing,
            Some(code) => key.0 == code,
        };
        if self.keys.iter().any(is_same) {
            return;
        }
        let was_down = self.holds(meaning);
        if let Some(code) = code {
            self.keys.push((code, meaning));
        }
        match meaning {
            Meaning::Window(command) if code.is_some() => {
                self.queue.mark();
                self.commands.push(command);
            }
            Meaning::Game(key) if code.is_some() && !was_down => {
                if key == Key::Escape {
                    self.queue.mark();
                }
                let own = key.letter(self.holds(Meaning::Game(Key::Shift)));
                let other = letter.filter(|&letter| Some(letter) != own);
                self.queue.push_typing(Event::KeyDown(key), other);
            }
            _ => {
                if let Some(letter) = letter {
                    self.queue.push(Event::Typed(letter));
                }
            }
        }
    }

    fn release_mouse(&mut self) {
        if std::mem::take(&mut self.mouse) {
            self.queue.push(Event::PointerUp(MOUSE));
        }
    }
}

impl EventHandler for Devices {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    // The repeat flag is no use: X11 sets it on the next press of a key let go out of focus.
    fn key_down_event(&mut self, code: KeyCode, with: KeyMods, _repeat: bool) {
        self.wants_to_quit |= with.ctrl && code == KeyCode::Q;
        if with.ctrl || with.alt || with.logo {
            return;
        }
        // X11 gives a key's letter before its code, and the other systems after.
        if cfg!(target_os = "linux") {
            self.pending_code = Some(code);
            self.queue_pending_key();
        } else {
            self.queue_pending_key();
            self.pending_code = Some(code);
        }
    }

    fn char_event(&mut self, letter: char, with: KeyMods, _repeat: bool) {
        // macOS gives arrows and the like letters from a private range.
        let is_letter = letter.is_alphanumeric() || letter.is_ascii_punctuation();
        if is_letter && !(with.ctrl || with.alt || with.logo) {
            self.pending_letter = Some(letter);
            if !cfg!(target_os = "linux") {
                self.queue_pending_key();
            }
        }
    }

    // X11 has one code for all the keys that macroquad does not know, so the oldest is let go.
    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.queue_pending_key();
        if let Some(index) = self.keys.iter().position(|key| key.0 == code)
            && let (_, meaning @ Meaning::Game(key)) = self.keys.remove(index)
            && !self.holds(meaning)
        {
            self.queue.push(Event::KeyUp(key));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.queue_pending_key();
        if button == MouseButton::Left {
            self.release_mouse();
            self.mouse = true;
            self.queue.push(Event::PointerDown(MOUSE, self.place(x, y)));
        } else if button == MouseButton::Right {
            self.queue.push(Event::RightClick(self.place(x, y)));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let at = self.place(x, y);
        if self.mouse {
            self.hover = None;
            self.queue.push(Event::PointerMove(MOUSE, at));
        } else {
            self.hover = Some(at);
        }
    }

    // `Unknown` is how macroquad says that the mouse came into the window with no button down.
    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        if matches!(button, MouseButton::Left | MouseButton::Unknown) {
            self.release_mouse();
        }
    }

    // Each system has its own size for a notch.
    fn mouse_wheel_event(&mut self, _: f32, up: f32) {
        if up != 0.0 {
            self.queue.push(Event::Wheel(up.signum() as i32));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let slot_of = |wanted| self.fingers.iter().position(|&finger| finger == wanted);
        let free = match phase {
            TouchPhase::Started => slot_of(None),
            _ => None,
        };
        let Some(slot) = slot_of(Some(id)).or(free) else {
            return;
        };
        let finger = slot as u32 + 1;
        let at = self.place(x, y);
        let event = match phase {
            TouchPhase::Started => Event::PointerDown(finger, at),
            TouchPhase::Moved => Event::PointerMove(finger, at),
            TouchPhase::Ended | TouchPhase::Cancelled => Event::PointerUp(finger),
        };
        self.fingers[slot] = match event {
            Event::PointerUp(_) => None,
            _ => Some(id),
        };

        // The game must not take the start of a long press for a tap, so the press is held back.
        let is_clear = |buttons: &Vec<Rect>| !buttons.iter().any(|it| it.contains(at.into()));
        let may_be_long = self.long_press_outside.as_ref().is_some_and(is_clear);
        match (self.pending_touch, phase) {
            (None, TouchPhase::Started) if may_be_long => {
                let since = get_time();
                self.pending_touch = Some(PendingTouch { finger, at, since });
                return;
            }
            (Some(touch), _) if touch.finger == finger => {
                let distance = Vec2::from(touch.at).distance(at.into());
                if phase == TouchPhase::Moved && distance < DRAG_THRESHOLD {
                    return;
                }
                self.pending_touch = None;
                self.queue.push(Event::PointerDown(finger, touch.at));
            }
            _ => {}
        }
        self.queue.push(event);
    }

    /// Also called when the window loses the focus, after which no release would reach us.
    fn window_minimized_event(&mut self) {
        self.queue_pending_key();
        for (code, _) in self.keys.clone() {
            self.key_up_event(code, KeyMods::default());
        }
        self.pending_touch = None;
        for id in self.fingers.into_iter().flatten() {
            self.touch_event(TouchPhase::Cancelled, id, 0.0, 0.0);
        }
        self.release_mouse();
    }
}
