//! `cargo course` builds and starts this for the commands that build for a browser.

use course::commands::learn;
use grid_games_web::{playground, steps};

fn main() -> std::process::ExitCode {
    let matches = clap::Command::new("cargo course")
        .bin_name("cargo course")
        .subcommand_required(true)
        .subcommands([steps::command(), learn::command()])
        .get_matches();
    let (name, args) = matches.subcommand().expect("one is required");
    course::commands::run(|repo, out| match name {
        "web" => steps::run(args, repo, out),
        _ => playground::run(args, repo, out),
    })
}
