//! The commands, one to a module.

mod bench;
mod carry;
mod check;
mod diff;
mod experiments;
mod grade;
mod list;
mod make_checks;
mod pdf;
mod preprocess;
mod proof;
mod shots;
mod start;
mod web;

use std::io::Write;

use anyhow::Result;

use crate::repo::Repo;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the steps, with their titles and the lines that each adds
    List(list::Args),
    /// Show what a step changes in the step before it, or how your work differs from it
    Diff(diff::Args),
    /// Make a project in which to build a step yourself
    Start(start::Start),
    /// Say which of its step's rules hold in a project
    Check(check::Args),
    /// Move a project on to the next step, keeping your code
    Next(start::Next),
    /// Back up a project's code, and supply ours
    CatchUp(start::CatchUp),
    /// Mark a folder of submissions. This runs their code
    Grade(grade::Args),
    /// Make a folder of checks for a rule of your own
    MakeChecks(make_checks::Args),
    /// Merge a step's uncommitted changes into the later steps of its game
    Carry(carry::Args),
    /// Check pages of the book against the steps
    Proof(proof::Args),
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
    #[command(hide = true)]
    Preprocess(preprocess::Args),
}

impl Command {
    /// Commands print to `out`, and never with `println!`, which panics if the pipe is closed.
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        let repo = &Repo::find()?;
        match self {
            Command::List(args) => args.run(repo, out),
            Command::Diff(args) => args.run(repo, out),
            Command::Start(args) => args.run(repo, out),
            Command::Check(args) => args.run(repo, out),
            Command::Next(args) => args.run(repo, out),
            Command::CatchUp(args) => args.run(repo, out),
            Command::Grade(args) => args.run(repo, out),
            Command::MakeChecks(args) => args.run(repo, out),
            Command::Carry(args) => args.run(repo, out),
            Command::Proof(args) => args.run(repo, out),
            Command::Experiments(args) => args.run(repo, out),
            Command::Shots(args) => args.run(repo, out),
            Command::Bench(args) => args.run(repo, out),
            Command::Web(args) => args.run(repo, out),
            Command::Pdf(args) => args.run(repo, out),
            Command::Preprocess(args) => args.run(repo, out),
        }
    }
}

/// Prints a report on a check. A closed pipe must not turn its verdict into a success.
fn report(out: &mut dyn Write, line: impl std::fmt::Display) {
    let _ = writeln!(out, "{line}");
}

/// Sets text in from the margin, under the line that introduces it.
fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("    {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}
