//! Signals, which the standard library does not handle. The crates that do would add seconds to a
//! learner's first command, or need windows-sys, so this calls C's `signal`.

use std::ffi::c_int;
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
#[allow(unsafe_code)]
fn handle(number: c_int, handler: usize) -> usize {
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    // SAFETY: the handler is `note`, which only sets an atomic, or one that `signal` itself returned.
    unsafe { signal(number, handler) }
}
