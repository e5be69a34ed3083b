//! The command line, with a module for each command.
//!
//! `other_tools.rs`, in the `course` crate, lists each for `--help`.

mod grade;
mod make_checks;

use std::io::Write;

use anyhow::Result;
use course::commands::report;
use engine::repo::Repo;

#[derive(clap::Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
pub enum Command {
    /// Mark a class's work
    Grade(Box<grade::Args>),
    /// Make a folder of checks for a rule of your own
    MakeChecks(make_checks::Args),
    /// Compare work that is zipped, or is under extra folders, with a step
    Diff(course::commands::diff::Args),
}

impl Command {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        match self {
            Command::Grade(args) => args.run(repo, out),
            Command::MakeChecks(args) => args.run(repo, out),
            Command::Diff(args) => args.run(repo, out, crate::download::read_one),
        }
    }
}
