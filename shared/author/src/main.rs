//! `cargo course` builds and starts this for the commands that make the book.

use std::process::ExitCode;

use clap::Parser;
use grid_games_author::commands::Command;

fn main() -> ExitCode {
    if course::commands::is_a_learners() {
        return course::commands::main();
    }
    let command = Command::parse();
    course::commands::run(|repo, out| command.run(repo, out))
}
