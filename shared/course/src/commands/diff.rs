//! `cargo course diff`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{ArgMatches, ColorChoice, Command, arg, value_parser};

use crate::assignment::{only_src, own};
use crate::checkpoint;
use crate::code::changes::Changes;
use crate::console::{print_diff, terminal_has_colour};
use crate::repo::Repo;
use crate::step::{self, Files};

pub fn command() -> Command {
    Command::new("diff")
        .about("Show what a step changes in the step before it, or how your work differs from it")
        .arg(super::step_arg())
        .arg(
            arg!([DIR] "Your own work, to compare with that step")
                .value_parser(value_parser!(PathBuf)),
        )
        .arg(
            arg!(--names "List the changed items instead, as directives for the step's chapter")
                .conflicts_with("DIR"),
        )
        .arg(
            arg!(--checkpoint <N> "Show only what this checkpoint adds, or compare your work with it")
                .value_parser(value_parser!(usize))
                .conflicts_with("names"),
        )
        .arg(
            arg!(--colour <WHEN> "When to use colour")
                .alias("color")
                .value_parser(value_parser!(ColorChoice))
                .default_value("auto"),
        )
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    run_reading(args, repo, out, step::read_work)
}

/// `read` gives the work that DIR names.
pub fn run_reading(
    args: &ArgMatches,
    repo: &Repo,
    out: &mut dyn Write,
    read: fn(&Path) -> Result<Files>,
) -> Result<()> {
    let step = super::step_in(args, repo)?;
    if args.get_flag("names") {
        return print_names(&Changes::of_step(repo, step)?, out);
    }
    let colour = match args.get_one("colour") {
        Some(ColorChoice::Auto) => terminal_has_colour(),
        choice => choice == Some(&ColorChoice::Always),
    };
    let ((before, after), name) = match args.get_one::<usize>("checkpoint") {
        Some(&number) => (
            checkpoint::before_and_after(repo, step, number)?,
            format!("checkpoint {number} of {}", step.name()),
        ),
        None => (step.before_and_after(repo)?, step.name()),
    };
    let Some(dir) = args.get_one::<PathBuf>("DIR") else {
        return print_diff(&before, &after, colour, out);
    };
    let (mut theirs, mut ours) = (only_src(read(dir)?), after);
    match step.game {
        Some(_) => ours = only_src(ours),
        // A stage's reader makes the manifest and the other files too.
        None => theirs.extend(own::beside_src(dir, &ours)),
    }
    if theirs == ours {
        return Ok(writeln!(out, "Your code is the same as {name}.")?);
    }
    writeln!(
        out,
        "Lines marked - are only in yours, and + only in ours. Different is not wrong.\n"
    )?;
    print_diff(&theirs, &ours, colour, out)
}

fn print_names(changes: &Changes, out: &mut dyn Write) -> Result<()> {
    for file in changes.files.values() {
        for item in file.pending() {
            writeln!(
                out,
                "{:<56} +{} -{}",
                file.directive(&item.name),
                item.added,
                item.removed
            )?;
        }
    }
    for path in &changes.binaries {
        writeln!(out, "{{{{#diff {path}}}}}")?;
    }
    Ok(())
}
