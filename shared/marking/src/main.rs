//! `cargo course` builds and starts this for the commands that mark.

use std::process::ExitCode;

use clap::Parser;
use course::commands::diff;
use grid_games_marking::commands::Command;
use grid_games_marking::download;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if words.first().is_some_and(|word| word == "diff") {
        let args = diff::command().get_matches_from(words);
        return course::commands::run(|repo, out| {
            diff::run_reading(&args, repo, out, download::read_one)
        });
    } else if course::commands::is_a_learners() {
        return course::commands::main();
    }
    let command = Command::parse();
    course::commands::run(|repo, out| command.run(repo, out))
}
