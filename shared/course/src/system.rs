//! Signals and single keys, which the standard library does not handle. The crates that do would
//! add seconds to a learner's first command, or need windows-sys, so this calls C's library.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};

/// Ctrl-C and a polite kill; on Unix, also a closed terminal and a limit on a file's size.
const SIGNALS: &[c_int] = if cfg!(unix) {
    &[2, 15, 1, 25]
} else {
    &[2, 15]
};

static CAME: AtomicBool = AtomicBool::new(false);

/// While this lives, a signal that would end the program is only noted.
pub struct Interrupts(Vec<usize>);

impl Interrupts {
    pub fn hold() -> Interrupts {
        extern "C" fn note(_: c_int) {
            CAME.store(true, Ordering::Relaxed);
        }
        let handler = note as extern "C" fn(c_int) as usize;
        Interrupts(
            SIGNALS
                .iter()
                .map(|&number| handle(number, handler))
                .collect(),
        )
    }

    pub fn came(&self) -> bool {
        CAME.load(Ordering::Relaxed)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        for (&number, &earlier) in SIGNALS.iter().zip(&self.0) {
            handle(number, earlier);
        }
    }
}

/// Returns the handler that was there before.
fn handle(number: c_int, handler: usize) -> usize {
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    // SAFETY: the handler is `note`, which only sets an atomic, or one that `signal` itself returned.
    unsafe { signal(number, handler) }
}

/// Starts a program so that [`kill_family`] can end it and all that it starts.
pub fn spawn_family(command: &mut Command) -> std::io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

#[cfg(unix)]
pub fn kill_family(id: u32) {
    unsafe extern "C" {
        safe fn kill(process: c_int, signal: c_int) -> c_int;
    }
    kill(-(id as c_int), 9);
}

#[cfg(not(unix))]
pub fn kill_family(id: u32) {
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &id.to_string()])
        .output();
}

/// Waits for one key on a Windows console. An arrow or a function key gives 0.
#[cfg(windows)]
pub fn console_key() -> u8 {
    unsafe extern "C" {
        safe fn _getch() -> c_int;
    }
    match _getch() {
        // A second code follows, which would pass for a letter.
        0 | 0xe0 => _getch().min(0) as u8,
        key => key as u8,
    }
}
