//! Single keys, with no Enter after them.

use std::io::{self, IsTerminal, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};

pub struct Keys {
    pub typed: Receiver<char>,
    /// False if the keys come from a pipe or a file.
    pub are_live: bool,
    /// The terminal's settings, to put back.
    settings: Option<String>,
}

impl Keys {
    pub fn listen() -> Keys {
        let are_live = io::stdin().is_terminal();
        let settings = (are_live && cfg!(unix)).then(|| stty(&["-g"])).flatten();
        if settings.is_some() {
            stty(&["-icanon", "-echo", "min", "1", "time", "0"]);
        }
        let next = move || match are_live {
            #[cfg(windows)]
            true => Some(crate::system::console_key()),
            _ => {
                let mut byte = [0];
                io::stdin().read_exact(&mut byte).ok().map(|()| byte[0])
            }
        };
        let (sender, typed) = mpsc::channel();
        std::thread::spawn(move || {
            while let Some(byte) = next() {
                let key = match byte {
                    // Ctrl-C and Ctrl-D, where they come as keys.
                    3 | 4 => 'q',
                    // Only small letters count, because an arrow key arrives as `Esc [ C`.
                    b'a'..=b'z' => char::from(byte),
                    _ => continue,
                };
                let _ = sender.send(key);
            }
        });
        Keys {
            typed,
            are_live,
            settings,
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        if let Some(settings) = &self.settings {
            stty(&[settings.trim()]);
        }
    }
}

fn stty(words: &[&str]) -> Option<String> {
    let output = Command::new("stty")
        .args(words)
        .stdin(Stdio::inherit())
        .output()
        .ok()?;
    String::from_utf8(output.stdout)
        .ok()
        .filter(|_| output.status.success())
}
