//! What the steps' tests share.

mod fuzz;
mod random_play;
mod resumed;
mod rules;
mod step;
mod window;

pub use resumed::Resumed;
pub use rules::{match_snapshots, test_step};
pub use step::{State, Step, root, scratch};
pub use window::{Display, Window, unlikeness, wait_for};

/// How much of something to try: what this environment variable says, or the usual quick amount.
fn amount(variable: &str, usual: u32) -> u32 {
    let parse = |text: String| {
        text.parse()
            .unwrap_or_else(|_| panic!("{variable} must be a whole number"))
    };
    std::env::var(variable).map_or(usual, parse)
}
