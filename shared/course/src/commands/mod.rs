//! The command line. Each of the learner's commands is a module here, and the rest are other tools'.

mod check;
pub mod diff;
pub mod learn;
mod list;
mod new;
mod other_tools;
mod start;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, arg, value_parser};

use crate::assignment::project::Project;
use crate::browser_tools;
use crate::repo::Repo;
use crate::step::Step;

/// Commands print to the writer, and never with `println!`, which panics if the pipe is closed.
type Run = fn(&ArgMatches, &Repo, &mut dyn Write) -> Result<()>;

type Describe = fn() -> Command;

const COMMANDS: &[(Describe, Run)] = &[
    (learn::command, learn::run),
    (list::command, list::run),
    (diff::command, diff::run),
    (start::start_command, start::start),
    (check::command, check::run),
    (start::next_command, start::next),
    (start::catch_up_command, start::catch_up),
    (new::command, new::run),
];

/// Runs whichever command was typed.
pub fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().skip(1).collect();
    // A project's launcher says where the learner is, since paths count from there.
    if let [flag, dir, ..] = &words[..]
        && flag == "--typed-in"
    {
        if let Err(why) = std::env::set_current_dir(dir) {
            return run(|_, _| Err(why.into()));
        }
        words.drain(..2);
    }
    if let Some(tool) = other_tools::owner_of(&words) {
        return run(|repo, _| other_tools::hand_over(repo, tool, &words));
    }
    let matches = Command::new("cargo course")
        .bin_name("cargo course")
        .about("The tool for learners, teachers and authors of Grid Games in Rust")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(COMMANDS.iter().map(|(command, _)| command()))
        .subcommands(other_tools::summaries())
        .no_binary_name(true)
        .get_matches_from(&words);
    let (name, args) = matches.subcommand().expect("one is required");
    if name == "learn" && args.get_flag("browser") {
        return run(|repo, _| {
            // Before the long build of that tool.
            browser_tools::check_target(&repo.root)?;
            browser_tools::check_mdbook()?;
            other_tools::hand_over(repo, other_tools::WEB, &words)
        });
    }
    let mut commands = COMMANDS.iter();
    match commands.find(|(command, _)| command().get_name() == name) {
        Some((_, command)) => run(|repo, out| command(args, repo, out)),
        None => ExitCode::from(2),
    }
}

/// Whether the command that was typed is one of this crate's. Another tool runs those with [`main`].
pub fn is_a_learners() -> bool {
    let typed = std::env::args_os().nth(1).unwrap_or_default();
    COMMANDS
        .iter()
        .any(|(command, _)| typed == command().get_name())
}

/// Runs a command in the checkout, and reports its error.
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

fn step_arg() -> Arg {
    arg!(<STEP> "A step's name, as `cargo course list` gives it")
}

fn step_in(args: &ArgMatches, repo: &Repo) -> Result<Step> {
    Step::named(repo, args.get_one::<String>("STEP").expect("required"))
}

fn dir_arg() -> Arg {
    arg!([DIR] "A project's folder. Leave it out when you are inside one")
        .value_parser(value_parser!(PathBuf))
}

fn project_in(args: &ArgMatches, repo: &Repo) -> Result<Project> {
    Project::open(repo, &dir_in(args))
}

fn dir_in(args: &ArgMatches) -> PathBuf {
    let dir = args
        .get_one::<PathBuf>("DIR")
        .cloned()
        .or_else(Project::around);
    dir.unwrap_or_else(|| {
        let kind = clap::error::ErrorKind::MissingRequiredArgument;
        clap::Error::raw(kind, "name a project's folder, or type this inside one\n").exit()
    })
}

/// Prints a report on a check. A closed pipe must not turn its verdict into a success.
pub fn report(out: &mut dyn Write, line: impl std::fmt::Display) {
    let _ = writeln!(out, "{line}");
}

/// Sets text in from the margin, under the line that introduces it.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("    {line}"))
        .collect::<Vec<_>>()
        .join("\n")
}
