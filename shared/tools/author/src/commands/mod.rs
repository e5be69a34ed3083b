//! The command line. `other_tools.rs`, in the `course` crate, lists each command for `--help`.

mod carry;
mod challenges;
mod checkpoints;
mod exercises;
mod experiments;
mod pdf;
mod preprocess;
mod proof;
mod shots;
mod turns;

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Error, Result, ensure};
use checker::process::{self, Limits};
use clap::Parser;
use course::commands::{indented, report};
use engine::repo::Repo;

#[derive(Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
enum Cli {
    /// Merge a step's uncommitted changes into the later steps of its game
    Carry(carry::Args),
    /// Prove that each challenge fails untouched, and passes with our answer
    Challenges(challenges::Args),
    /// Build the chapters' checkpoints, and prove what the book says of each
    Checkpoints(checkpoints::Args),
    /// Prove that each exercise fails untouched, and passes with our answer
    Exercises(exercises::Args),
    /// Apply the book's stored edits, and confirm what it says that they do
    Experiments(experiments::Args),
    /// Print the book to a PDF file
    Pdf(pdf::Args),
    /// Run as mdBook's preprocessor
    Preprocess,
    /// Check pages of the book against the steps
    Proof(proof::Args),
    /// Remake the book's pictures from their scenes
    Shots(shots::Args),
    /// Prove that each of the chapters' turns fails untouched, and count them
    Turns(turns::Args),
    /// Any other command is passed on, so that one program can be tested on a made-up course.
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    course::commands::run(|repo, out| match &cli {
        Cli::Other(words) => course::commands::Command::parse_from(words).run(repo, words, out),
        Cli::Carry(args) => carry::run(args, repo, out),
        Cli::Challenges(args) => challenges::run(args, repo, out),
        Cli::Checkpoints(args) => checkpoints::run(args, repo, out),
        Cli::Exercises(args) => exercises::run(args, repo, out),
        Cli::Experiments(args) => experiments::run(args, repo, out),
        Cli::Pdf(args) => pdf::run(args, repo, out),
        Cli::Preprocess => preprocess::run(repo, out),
        Cli::Proof(args) => proof::run(args, repo, out),
        Cli::Turns(args) => turns::run(args, repo, out),
        Cli::Shots(args) => shots::run(args, repo, out),
    })
}

fn report_failure(out: &mut dyn Write, name: &str, error: &Error) {
    let error = indented(&format!("{error:#}"));
    report(out, format!("FAILED  {name}\n{error}"));
}

/// Learners are given our answers, so those must be laid out as the steps are.
fn ensure_formatted(path: &str, text: &str) -> Result<()> {
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition=2024", "--check", "--color=never"]);
    let output = process::run(&mut rustfmt, text, Limits::seconds(20))?;
    let changes = output.stdout + &output.stderr;
    ensure!(
        changes.is_empty(),
        "rustfmt would change {path}:\n{changes}"
    );
    Ok(())
}

/// Runs `mdbook build`, with these environment variables added.
fn build_book(repo: &Repo, destination: &Path, env: &[(&str, &OsStr)]) -> Result<()> {
    let status = Command::new("mdbook")
        .arg("build")
        .arg(repo.path("book"))
        .arg("--dest-dir")
        .arg(destination)
        .env("MDBOOK_LOG", "warn")
        .envs(env.iter().copied())
        .status()
        .context("cannot start mdbook; `cargo install mdbook` installs it")?;
    ensure!(status.success(), "mdbook failed");
    Ok(())
}
