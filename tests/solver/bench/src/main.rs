//! `cargo bench-solver [COLLECTION]`. The book's "Measured figures" has the method. It needs Linux.

mod limits;
mod peer;
mod run;
mod tuning;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "usage: cargo bench-solver [COLLECTION], which is a text file of levels";

/// Prints a table of figures, and counts those that miss their targets.
#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    fn row(&mut self, figure: &str, measured: String, target: &str, holds: bool) {
        self.missed += usize::from(!holds);
        let verdict = if holds { "" } else { " MISSED" };
        println!("| {figure} | {measured} | {target}{verdict} |");
    }
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let collection = match &arguments[..] {
        [] => None,
        [flag, level] if flag == peer::FLAG => return peer::solve(level),
        [path] if !path.to_string_lossy().starts_with('-') => {
            let bytes =
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            Some(peer::read(&String::from_utf8_lossy(&bytes))?)
        }
        _ => bail!(USAGE),
    };
    ensure!(
        cfg!(target_os = "linux"),
        "this needs Linux, for `taskset` and `ulimit`"
    );
    ensure!(
        env::var_os("DISPLAY").is_some(),
        "measuring a hint's frames needs a display: put `xvfb-run -a` first"
    );
    let scratch = tempfile::tempdir()?;
    let dir = scratch.path();
    tuning::measure(dir)?;
    println!();

    let step = ["--package", "sokoban_step13"];
    let solver = run::build(&run::root(), &step, "release")?;

    let mut report = Report::default();
    println!("| figure | measured | target |\n| --- | --: | --: |");
    if let Some(levels) = &collection {
        peer::compare(&solver, levels, dir, &mut report)?;
    }
    limits::cores(&solver, dir, &mut report)?;
    limits::memory(&solver, dir, &mut report)?;
    limits::frames(dir, &mut report)?;
    if collection.is_none() {
        println!(
            "\nNo collection was named, so there was no comparison with the soukoban crate. The \
             book's figures are for David W. Skinner's Microban, which is not part of this course."
        );
    }
    ensure!(report.missed == 0, "targets missed: {}", report.missed);
    Ok(())
}
