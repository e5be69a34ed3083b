//! The learner's commands, on the real steps. The tests that compile games are `#[ignore]`d, and
//! `.ci/checks/assignments` runs them.

mod handouts;
mod launcher;
mod projects;
mod steps;
mod support;
mod term;
mod verdicts;

use std::process::Command;

use support::{Folder, run};

impl Folder {
    /// Runs the tool here, and returns what it printed once its exit status is as expected.
    fn course(&self, status: i32, words: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_course"));
        run(command.args(words), self.root(), status)
    }
}
