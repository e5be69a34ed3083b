//! `cargo course` builds and starts this program for the commands that mark.

use std::process::ExitCode;

use clap::Parser;
use grid_games_marking::commands::Command;

fn main() -> ExitCode {
    let command = Command::parse();
    course::commands::run(|repo, out| command.run(repo, out))
}
