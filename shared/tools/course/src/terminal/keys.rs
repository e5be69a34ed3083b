//! Keyboard input: single keys from a terminal in raw mode, or letters from a pipe.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

#[derive(Clone, Copy)]
pub enum Input {
    Key(KeyCode),
    /// Some text was pasted. None of it counts as keys.
    Paste,
    Quit,
    #[cfg(unix)]
    Suspend,
}

pub struct Keyboard {
    inputs: Receiver<Input>,
    pub is_terminal: bool,
}

impl Keyboard {
    /// The reading has a thread of its own, because crossterm never returns once the terminal has
    /// been closed. The main thread must stay free to act on the hang-up signal.
    pub fn open() -> Result<Keyboard> {
        let (sender, inputs) = mpsc::channel();
        let is_terminal = io::stdin().is_terminal();
        if is_terminal {
            terminal::enable_raw_mode()?;
            thread::spawn(move || {
                while let Ok(event) = event::read() {
                    if let Some(input) = meaning_of(event) {
                        let _ = sender.send(input);
                    }
                }
                let _ = sender.send(Input::Quit);
            });
        } else {
            thread::spawn(move || {
                for byte in io::stdin().lock().bytes().map_while(Result::ok) {
                    let _ = sender.send(Input::Key(KeyCode::Char(byte.into())));
                }
            });
        }
        Ok(Keyboard {
            inputs,
            is_terminal,
        })
    }

    /// The next input, if there is one. It does not wait.
    pub fn poll(&self) -> Option<Input> {
        self.inputs.try_recv().ok()
    }

    /// Gives the terminal back to the shell, as Ctrl-Z does, until its `fg`.
    #[cfg(unix)]
    pub fn suspend(&self) {
        let _ = terminal::disable_raw_mode();
        engine::process::suspend();
        let _ = terminal::enable_raw_mode();
    }
}

fn meaning_of(event: Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) if key.kind == KeyEventKind::Press => key,
        Event::Paste(_) => return Some(Input::Paste),
        _ => return None,
    };
    match (key.code, key.modifiers) {
        (KeyCode::Char('c' | 'd'), KeyModifiers::CONTROL) => Some(Input::Quit),
        #[cfg(unix)]
        (KeyCode::Char('z'), KeyModifiers::CONTROL) => Some(Input::Suspend),
        // A line feed, as pasted text has, arrives as Ctrl-J.
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some(Input::Key(KeyCode::Enter)),
        (code, KeyModifiers::NONE | KeyModifiers::SHIFT) => Some(Input::Key(code)),
        _ => None,
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}
