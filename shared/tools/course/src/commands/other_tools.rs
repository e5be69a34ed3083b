//! The commands that other crates run. Cargo builds such a crate when one is first typed.

use std::ffi::OsString;

use anyhow::{Context, Result};
use engine::repo::Repo;
use engine::{browser_tools, cargo};

pub const MARKING: &str = "grid_games_marking";
pub const PROJECT: &str = "grid_games_project";
const WEB: &str = "grid_games_web";
const AUTHOR: &str = "grid_games_author";
const BENCH: &str = "grid_games_bench";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Mark a class's work
    Grade,
    /// Make a folder of checks for a rule of your own
    MakeChecks,
    /// Make a web page of your game, or build our steps to play in the book
    Web,
    /// Make a zip of your game as a program for computers like this one
    Pack,
    /// Print the book to a PDF file
    Pdf,
    /// Merge a step's uncommitted changes into the later steps of its game
    Carry,
    /// Check pages of the book against the steps
    Proof,
    /// Build the chapters' checkpoints, and prove what the book says of each
    Checkpoints,
    /// Prove that each of the chapters' turns fails untouched, and count them
    Turns,
    /// Prove that each exercise fails untouched, and passes with our answer
    Exercises,
    /// Apply the book's stored edits, and confirm what it says that they do
    Experiments,
    /// Prove that each challenge fails untouched, and passes with our answer
    Challenges,
    /// Remake the book's pictures from their scenes
    Shots,
    /// Measure builds, frames, replays and tests, each against its limit
    Bench,
    #[command(hide = true)]
    Preprocess,
}

impl Command {
    /// The package that runs it.
    pub fn package(&self) -> &'static str {
        match self {
            Command::Grade | Command::MakeChecks => MARKING,
            Command::Web | Command::Pack => WEB,
            Command::Bench => BENCH,
            _ => AUTHOR,
        }
    }
}

pub fn open_playground(repo: &Repo, words: &[OsString]) -> Result<()> {
    // This comes before the long build of that tool.
    browser_tools::check_mdbook()?;
    run(repo, WEB, words)
}

/// Builds a tool, and runs it in place of this program.
pub fn run(repo: &Repo, package: &str, words: &[OsString]) -> Result<()> {
    let mut cargo = cargo::command(&repo.root);
    let compilation = cargo::build(cargo.args(["build", "--package", package]))?;
    let mut tool = std::process::Command::new(compilation.program()?);
    tool.args(words);
    #[cfg(unix)]
    let status: std::io::Result<std::process::ExitStatus> =
        Err(std::os::unix::process::CommandExt::exec(&mut tool));
    #[cfg(not(unix))]
    let status = tool.status();
    let status = status.context("cannot start the tool")?;
    std::process::exit(status.code().unwrap_or(1))
}
