//! Saying what has happened: to a person in words, or to a program in the protocol.

use std::fmt::Display;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use scene::protocol::Report;
use scene::{Problem, Shown};

use crate::platform;

static IN_PROTOCOL: AtomicBool = AtomicBool::new(false);

pub(crate) fn use_protocol() {
    IN_PROTOCOL.store(true, Relaxed);
}

pub(crate) fn is_in_protocol() -> bool {
    IN_PROTOCOL.load(Relaxed)
}

/// For what would otherwise be said in every frame.
pub(crate) fn warn_once(text: String) {
    static SAID: Mutex<Vec<String>> = Mutex::new(Vec::new());
    if let Ok(mut said) = SAID.lock()
        && !said.contains(&text)
        && !platform::is_hushed()
    {
        platform::warn(&text);
        said.push(text);
    }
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
    platform::end_hush();
    if tell(Report::Failed(why.to_string())) {
        std::process::exit(1)
    }
    platform::exit_with_error(1, &why.to_string())
}

pub(crate) fn refuse(scene: &str, problem: Problem) -> ! {
    tell(Report::Refused(problem.clone()));
    fail(problem.in_scene(scene))
}
