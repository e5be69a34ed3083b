//! The commands, one to a module. `other_tools.rs`, in the `course` crate, lists each for `--help`.

mod bench;
mod carry;
mod checkpoints;
mod experiments;
mod pdf;
mod preprocess;
mod proof;
mod shots;
mod web;

use std::io::Write;

use anyhow::Result;
use course::commands::{indented, report};
use course::repo::Repo;

#[derive(clap::Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
pub enum Command {
    /// Merge a step's uncommitted changes into the later steps of its game
    Carry(carry::Args),
    /// Check pages of the book against the steps
    Proof(proof::Args),
    /// Build the chapters' checkpoints, and prove what the book says of each
    Checkpoints(checkpoints::Args),
    /// Apply the book's stored edits, and confirm what it says that they do
    Experiments(experiments::Args),
    /// Remake the book's pictures from their scenes
    Shots(shots::Args),
    /// Measure builds, frames, replays and tests, each against its limit
    Bench(bench::Args),
    /// Build the steps for the browser, so that they play in the book
    Web(web::Args),
    /// Print the book to a PDF file
    Pdf(pdf::Args),
    /// Be mdBook's preprocessor
    Preprocess(preprocess::Args),
}

impl Command {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        match self {
            Command::Carry(args) => args.run(repo, out),
            Command::Proof(args) => args.run(repo, out),
            Command::Checkpoints(args) => args.run(repo, out),
            Command::Experiments(args) => args.run(repo, out),
            Command::Shots(args) => args.run(repo, out),
            Command::Bench(args) => args.run(repo, out),
            Command::Web(args) => args.run(repo, out),
            Command::Pdf(args) => args.run(repo, out),
            Command::Preprocess(args) => args.run(repo, out),
        }
    }
}
