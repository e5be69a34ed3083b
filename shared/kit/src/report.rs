//! Saying what has happened: to a person in words, or to a program in the protocol.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use scene::protocol::{Panic, Report};
use scene::{Problem, Shown};

use crate::platform;

static IN_PROTOCOL: AtomicBool = AtomicBool::new(false);
/// The tick that is being played or drawn.
pub(crate) static TICK: AtomicU32 = AtomicU32::new(0);

pub(crate) fn use_protocol() {
    IN_PROTOCOL.store(true, Relaxed);
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location();
        tell(Report::Panicked(Panic {
            message: panic.payload_as_str().unwrap_or("a panic").to_string(),
            file: place.map_or("", |place| place.file()).to_string(),
            line: place.map_or(0, |place| place.line()),
            tick: TICK.load(Relaxed),
        }));
    }));
}

/// Tells the program that is listening. `false` if there is none.
pub(crate) fn tell(report: Report) -> bool {
    let is_heard = IN_PROTOCOL.load(Relaxed);
    if is_heard {
        platform::print(&report.to_line());
    }
    is_heard
}

pub(crate) fn show(shown: Shown) {
    match IN_PROTOCOL.load(Relaxed) {
        true => platform::print(&Report::Show(shown).to_line()),
        false => platform::print(&format!("{shown}\n")),
    }
}

/// Ends the program with one line that says why, and exit status 1.
pub fn fail(why: impl Display) -> ! {
    if tell(Report::Failed(why.to_string())) {
        std::process::exit(1)
    }
    platform::exit_with_error(1, &why.to_string())
}

pub(crate) fn refuse(scene: &str, problem: Problem) -> ! {
    tell(Report::Refused(problem.clone()));
    fail(problem.in_scene(scene))
}
