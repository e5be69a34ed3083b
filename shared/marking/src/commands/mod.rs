//! The commands, one to a module. `other_tools.rs`, in the `course` crate, lists each for `--help`.

mod grade;
mod make_checks;

use std::io::Write;

use anyhow::Result;
use course::commands::report;
use course::repo::Repo;

#[derive(clap::Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
pub enum Command {
    /// Mark a class's work. This runs their code
    Grade(grade::Args),
    /// Make a folder of checks for a rule of your own
    MakeChecks(make_checks::Args),
}

impl Command {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        match self {
            Command::Grade(args) => args.run(repo, out),
            Command::MakeChecks(args) => args.run(repo, out),
        }
    }
}
