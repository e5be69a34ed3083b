//! `cargo course experiments`: verifies the book's stored edits.

use std::io::Write;

use anyhow::{Result, ensure};

use super::{indented, report, report_failure};
use crate::experiment::verify::Verifier;
use crate::experiment::{self, Experiment};
use crate::workbench::Workbench;
use engine::names;
use engine::repo::Repo;

#[derive(clap::Args)]
pub struct Args {
    /// Only the edits with this in their path
    filter: Option<String>,
    /// Store what each edit really does, for the book to show
    #[arg(long)]
    write: bool,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let filter = args.filter.as_ref().map(|filter| {
        let name = filter.trim_start_matches(experiment::FOLDER);
        name.trim_start_matches('/').trim_end_matches(".toml")
    });
    let all = Experiment::names(repo)?;
    let names = names::filter("stored edit", filter, all, String::clone)?;
    let load = |name| (name, Experiment::load(repo, name));
    let mut experiments: Vec<_> = names.iter().map(String::as_str).map(load).collect();
    // Edits to the same step build faster one after another.
    experiments.sort_by_key(|(_, loaded)| loaded.as_ref().ok().map(|it| it.step.name()));

    let bench = &Workbench::new(repo)?;
    let mut failures = 0;
    for (name, loaded) in experiments {
        let result = loaded.and_then(|experiment| {
            let verifier = Verifier {
                repo,
                bench,
                experiment: &experiment,
                write: args.write,
            };
            verifier.verify()
        });
        match result {
            Ok(None) => report(out, format!("ok      {name}")),
            Ok(Some(result)) => report(out, format!("stored  {name}\n{}", indented(&result))),
            Err(error) => {
                failures += 1;
                report_failure(out, name, &error);
            }
        }
    }
    let advice = if args.write {
        ""
    } else {
        ". If a step was changed on purpose, `--write` stores the new results"
    };
    let count = names::count(names.len(), "stored edit");
    ensure!(failures == 0, "{failures} of {count} failed{advice}");
    report(out, format!("{count} confirmed."));
    Ok(())
}
