//! The command line. Each of the learner's commands is a module here, and other tools run the rest.

mod check;
pub mod diff;
mod home;
pub mod learn;
mod list;
mod new;
mod other_tools;
pub mod practise;
mod start;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use engine::browser_tools;
use engine::project::Project;
use engine::repo::Repo;

/// The tool for learners, teachers and authors of Grid Games in Rust
#[derive(Parser)]
#[command(
    name = "cargo course",
    bin_name = "cargo course",
    version,
    no_binary_name = true
)]
pub enum Command {
    /// Build a game: on each save, check it, and resume it in its window
    Learn(learn::Args),
    /// Do the exercises: on each save, test the one that you have open
    #[command(visible_alias = "practice")]
    Practise(practise::Args),
    /// List the steps or the challenges, with their titles and sizes
    List(list::Args),
    /// Show what a step changes in the step before it, or how your work differs from it
    Diff(diff::Args),
    /// Make a project in which to build a step yourself
    Start(start::Start),
    /// Say which of its step's rules hold in a project
    Check(check::Args),
    /// Move a project on to the next step, keeping your code
    Next(start::Next),
    /// Back up a project's code, and replace it with ours
    CatchUp(start::CatchUp),
    /// Undo the last `catch-up` or `next`
    Undo(start::Undo),
    /// Make a small game, to change into one of your own
    New(new::Args),
    #[command(flatten)]
    Other(other_tools::Command),
}

/// Runs whichever command was typed.
pub fn main() -> ExitCode {
    let mut words: Vec<OsString> = std::env::args_os().skip(1).collect();
    // A project's launcher says where the learner is, since paths count from there.
    if let [flag, dir, ..] = &words[..]
        && flag == "--typed-in"
    {
        if let Err(why) = std::env::set_current_dir(dir) {
            return run(|_, _| Err(why.into()));
        }
        words.drain(..2);
    }
    // Another tool parses its own arguments, and prints its own help.
    let name = words.iter().take(2).find(|word| *word != "help");
    let command = match Command::try_parse_from(name) {
        Ok(other @ Command::Other(_)) => other,
        _ => Command::parse_from(&words),
    };
    run(|repo, out| {
        if command.is_about_a_project() {
            home::remember(repo);
        }
        command.run(repo, &words, out)
    })
}

impl Command {
    /// Whether it can make a project, or give one a launcher.
    fn is_about_a_project(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Learn(_) | Start(_) | Check(_) | Next(_) | CatchUp(_) | New(_)
        )
    }

    /// `words` are the command line, for another tool to parse.
    pub fn run(self, repo: &Repo, words: &[OsString], out: &mut dyn Write) -> Result<()> {
        match self {
            Command::Learn(args) if args.browser.is_wanted => {
                browser_tools::check_target(&repo.root)?;
                other_tools::open_playground(repo, words)
            }
            Command::Practise(args) if args.browser.is_wanted => {
                other_tools::open_playground(repo, words)
            }
            Command::Practise(args) => args.run(repo, out),
            Command::Learn(args) => args.run(repo, out),
            Command::List(args) => args.run(repo, out),
            Command::Diff(args) if args.needs_unpacking() => {
                other_tools::run(repo, other_tools::MARKING, words)
            }
            Command::Diff(args) => args.run(repo, out, engine::folder::read_work),
            Command::Start(args) => args.run(repo, out),
            Command::Check(args) if args.is_terminal_project(repo)? => {
                other_tools::run(repo, other_tools::PROJECT, words)
            }
            Command::Check(args) => args.run(repo, out),
            Command::Next(args) => args.run(repo, out),
            Command::CatchUp(args) => args.run(repo, out),
            Command::Undo(args) => args.run(repo, out),
            Command::New(args) => args.run(repo, out),
            Command::Other(command) => other_tools::run(repo, command.package(), words),
        }
    }
}

/// Runs a command in the checkout, and reports its error.
///
/// Commands print to the writer, and never with `println!`, which panics if the pipe is closed.
pub fn run(command: impl FnOnce(&Repo, &mut dyn Write) -> Result<()>) -> ExitCode {
    let Err(error) = Repo::find().and_then(|repo| command(&repo, &mut io::stdout())) else {
        return ExitCode::SUCCESS;
    };
    // As in `cargo course diff STEP | head`: the reader has all that they want.
    if error.downcast_ref::<io::Error>().map(io::Error::kind) == Some(ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

/// The argument that names a project.
#[derive(clap::Args)]
struct ProjectDir {
    /// A project's folder. Leave it out when you are inside one
    dir: Option<PathBuf>,
}

impl ProjectDir {
    fn path(&self) -> PathBuf {
        let dir = self.dir.clone().or_else(Project::around);
        dir.unwrap_or_else(|| {
            let kind = clap::error::ErrorKind::MissingRequiredArgument;
            clap::Error::raw(kind, "name a project's folder, or type this inside one\n").exit()
        })
    }
}

/// Prints a report on a check. A closed pipe must not turn its verdict into a success.
pub fn report(out: &mut dyn Write, line: impl std::fmt::Display) {
    let _ = writeln!(out, "{line}");
}

/// Indents text under the line that introduces it.
pub fn indented(text: &str) -> String {
    checker::report::indent(text).trim_end().to_owned()
}
