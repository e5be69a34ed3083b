//! What the steps' tests share.

mod fuzz;
mod random_play;
mod resumed;
mod rules;
mod step;
mod window;

pub use resumed::Resumed;
pub use rules::{match_snapshots, test_step};
pub use step::{State, Step, root};
pub use window::{Display, KillOnDrop, TIMEOUT, Window, unlikeness, wait_for};

/// How many random cases a long test tries: all of them if `FULL_TESTS` is set, as it is by
/// `.ci/checks/long-tests`, and otherwise a few.
pub fn cases(quick: usize, full: usize) -> usize {
    if std::env::var_os("FULL_TESTS").is_some() {
        full
    } else {
        quick
    }
}

/// How much of something to try: what this environment variable says, or else `default`.
fn amount(variable: &str, default: usize) -> usize {
    let parse = |text: String| {
        text.parse()
            .unwrap_or_else(|_| panic!("{variable} must be a whole number"))
    };
    std::env::var(variable).map_or(default, parse)
}
