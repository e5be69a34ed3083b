//! Prints results and errors: as text for a person, or as protocol reports for a program.

use std::fmt::Display;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use scene::protocol::Report;
use scene::{Problem, Shown};

use crate::platform;

static IN_PROTOCOL: AtomicBool = AtomicBool::new(false);

pub(crate) fn use_protocol() {
    IN_PROTOCOL.store(true, Relaxed);
    platform::start_heartbeat();
}

pub(crate) fn is_in_protocol() -> bool {
    IN_PROTOCOL.load(Relaxed)
}

/// WebAssembly has no thread to send heartbeats, so whoever runs it sends them, and counts these.
pub(crate) fn note_progress() {
    if cfg!(target_arch = "wasm32") && is_in_protocol() {
        platform::ask("progress", &[]);
    }
}

/// Prints a warning only the first time, since it may come up in every frame.
pub(crate) fn warn_once(text: String) {
    static WARNED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    if let Ok(mut warned) = WARNED.lock()
        && !warned.contains(&text)
        && !platform::is_silenced()
    {
        platform::warn(&text);
        warned.push(text);
    }
}

/// Prints a report if `--protocol` was given, and returns whether it was.
pub(crate) fn send(report: Report) -> bool {
    let is_enabled = IN_PROTOCOL.load(Relaxed);
    if is_enabled {
        platform::print_record(&report.to_line());
    }
    is_enabled
}

pub(crate) fn show(shown: Shown) {
    if IN_PROTOCOL.load(Relaxed) {
        platform::print_record(&Report::Show(shown).to_line())
    } else {
        platform::print(&format!("{shown}\n"))
    }
}

/// Ends the program with one line that says why, and exit status 1.
pub fn fail(why: impl Display) -> ! {
    platform::end_silence();
    if send(Report::Failed(why.to_string())) {
        std::process::exit(1)
    }
    platform::exit_with_error(1, &why.to_string())
}

pub(crate) fn refuse(scene: &str, problem: Problem) -> ! {
    send(Report::Refused(problem.clone()));
    fail(problem.in_scene(scene))
}
