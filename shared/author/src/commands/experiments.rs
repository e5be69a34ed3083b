//! `cargo course experiments`

use std::io::Write;

use anyhow::{Result, ensure};
use clap::{ArgMatches, arg};

use super::{indented, report};
use crate::experiment::{self, Experiment};
use crate::trial::Trial;
use crate::workbench::Workbench;
use course::names;
use course::repo::Repo;

pub fn command() -> clap::Command {
    clap::Command::new("experiments")
        .about("Apply the book's stored edits, and confirm what it says that they do")
        .arg(arg!([FILTER] "Only the edits with this in their path"))
        .arg(arg!(--write "Store what each edit really does, for the book to show"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let filter = super::filter_in(args).map(|filter| {
        filter
            .trim_start_matches(experiment::FOLDER)
            .trim_start_matches('/')
            .trim_end_matches(".toml")
    });
    let names = names::filter(
        "stored edit",
        filter,
        Experiment::names(repo)?,
        String::clone,
    )?;
    let mut experiments: Vec<_> = names
        .iter()
        .map(|name| (name, Experiment::load(repo, name)))
        .collect();
    // Edits to the same step build faster one after another.
    experiments.sort_by_key(|(_, loaded)| {
        loaded
            .as_ref()
            .ok()
            .map(|experiment| experiment.step.name())
    });

    let bench = &Workbench::new(repo)?;
    let mut failures = 0;
    for (name, loaded) in experiments {
        match loaded.and_then(|experiment| {
            Trial {
                repo,
                bench,
                experiment: &experiment,
                write: args.get_flag("write"),
            }
            .run()
        }) {
            Ok(None) => report(out, format!("ok      {name}")),
            Ok(Some(result)) => report(out, format!("stored  {name}\n{}", indented(&result))),
            Err(error) => {
                failures += 1;
                report(
                    out,
                    format!("FAILED  {name}\n{}", indented(&format!("{error:#}"))),
                );
            }
        }
    }
    let advice = if args.get_flag("write") {
        ""
    } else {
        ". If a step has rightly changed, `--write` stores the new results"
    };
    ensure!(
        failures == 0,
        "{failures} of {} failed{advice}",
        names::count(names.len(), "stored edit")
    );
    report(
        out,
        format!("{} confirmed.", names::count(names.len(), "stored edit")),
    );
    Ok(())
}
