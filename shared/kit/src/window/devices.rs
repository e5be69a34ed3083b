//! Turns keyboard, mouse and touch input from macroquad into a queue of [`Event`]s.

use ::scene::{Event, Key, Point};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};
use macroquad::prelude::*;

use super::fingers::Fingers;
use super::keyboard::{Command, Meaning, meaning};
use super::queue::Queue;
use super::view::View;
use crate::platform;

const MOUSE: u32 = 0;
/// On Windows, Ctrl types this with whichever key is Q in the keyboard's layout.
const CTRL_Q: char = '\u{11}';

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
    pub fingers: Fingers,
    /// A page that is for a player has no keys that pause, rewind or show the state.
    is_for_player: bool,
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
            fingers: Fingers::default(),
            is_for_player: platform::ask("isForPlayer", &[]).is_some(),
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
        if self.mouse && platform::mouse_was_let_go() {
            self.release_mouse();
        }
        self.fingers.finish_long_press(get_time(), &mut self.queue);
        std::mem::take(&mut self.commands)
    }

    pub fn holds(&self, meaning: Meaning) -> bool {
        self.keys.iter().any(|key| key.1 == meaning)
    }

    /// Is this the release of something that is really still down?
    pub fn still_holds(&self, release: Event) -> bool {
        match release {
            Event::KeyUp(key) => self.holds(Meaning::Game(key)),
            _ => release == Event::PointerCancel(MOUSE) && self.mouse,
        }
    }

    fn place(&self, x: f32, y: f32) -> Point {
        self.view.to_game(vec2(x, y)).into()
    }

    fn queue_pending_key(&mut self) {
        let code = self.pending_code.take();
        let letter = self.pending_letter.take();
        let meaning = match meaning(code.unwrap_or(KeyCode::Unknown), letter) {
            Meaning::Window(command) if self.is_for_player && !command.is_for_players() => {
                Meaning::Nothing
            }
            meaning => meaning,
        };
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
        // On Windows a code is a key's place, and not its label. AltGr counts as Ctrl and Alt.
        self.wants_to_quit |= !cfg!(windows) && with.ctrl && !with.alt && code == KeyCode::Q;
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
        self.wants_to_quit |= cfg!(windows) && letter == CTRL_Q && !with.alt;
        let is_alt_gr = cfg!(windows) && with.ctrl && with.alt;
        // macOS gives arrows and the like letters from a private range.
        let is_letter = letter.is_alphanumeric() || letter.is_ascii_punctuation();
        if is_letter && (is_alt_gr || !(with.ctrl || with.alt || with.logo)) {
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
        let at = self.view.to_game(vec2(x, y));
        let pixel = screen_dpi_scale() / self.view.scale();
        let at = self.fingers.aim(at, pixel);
        self.fingers
            .touch(phase, id, at, get_time(), &mut self.queue);
    }

    /// Also called when the window loses the focus, after which no release would reach us.
    fn window_minimized_event(&mut self) {
        self.queue_pending_key();
        for (code, _) in self.keys.clone() {
            self.key_up_event(code, KeyMods::default());
        }
        self.fingers.cancel_all(&mut self.queue);
        if std::mem::take(&mut self.mouse) {
            self.queue.push(Event::PointerCancel(MOUSE));
        }
    }
}
