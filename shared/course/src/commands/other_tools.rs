//! The commands that other crates run. Cargo builds such a crate when one is first typed.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Command;

use crate::cargo;
use crate::repo::Repo;

const MARKING: &str = "grid_games_marking";
pub const WEB: &str = "grid_games_web";
const AUTHOR: &str = "grid_games_author";

#[rustfmt::skip]
const COMMANDS: &[(&str, &str, &str)] = &[
    ("grade", MARKING, "Mark a class's work. This runs their code"),
    ("make-checks", MARKING, "Make a folder of checks for a rule of your own"),
    ("web", WEB, "Make a web page of your game, or build our steps to play in the book"),
    ("pdf", AUTHOR, "Print the book to a PDF file"),
    ("carry", AUTHOR, "Merge a step's uncommitted changes into the later steps of its game"),
    ("proof", AUTHOR, "Check pages of the book against the steps"),
    ("checkpoints", AUTHOR, "Build the chapters' checkpoints, and prove what the book says of each"),
    ("experiments", AUTHOR, "Apply the book's stored edits, and confirm what it says that they do"),
    ("shots", AUTHOR, "Remake the book's pictures from their scenes"),
    ("bench", AUTHOR, "Measure builds, frames, replays and tests, each against its limit"),
    ("preprocess", AUTHOR, ""),
];

/// For `--help`.
pub fn summaries() -> impl Iterator<Item = Command> {
    let summary = |&(name, _, about): &(&'static str, &str, &'static str)| {
        Command::new(name).about(about).hide(about.is_empty())
    };
    COMMANDS.iter().map(summary)
}

/// The package that these words are for, if it is not this one.
pub fn owner_of(words: &[OsString]) -> Option<&'static str> {
    let name = match words {
        [help, name, ..] if help == "help" => name,
        // Work that is zipped, or is under extra folders, takes marking's reader to find.
        [diff, _step, rest @ ..] if diff == "diff" && rest.iter().any(is_handed_in) => {
            return Some(MARKING);
        }
        _ => words.first()?,
    };
    let command = COMMANDS.iter().find(|command| name == command.0)?;
    Some(command.1)
}

fn is_handed_in(path: &OsString) -> bool {
    let path = Path::new(path);
    path.exists() && !path.join("src").is_dir() && !path.join("Cargo.toml").is_file()
}

pub fn hand_over(repo: &Repo, package: &str, words: &[OsString]) -> Result<()> {
    let mut cargo = cargo::command(&repo.root);
    let build = cargo::build(cargo.args(["build", "--package", package]))?;
    let mut tool = std::process::Command::new(build.program()?);
    tool.args(words);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut tool))
        .context("cannot start the tool");
    #[cfg(not(unix))]
    std::process::exit(
        tool.status()
            .context("cannot start the tool")?
            .code()
            .unwrap_or(1),
    )
}
