//! `cargo bench-solver`. The book's "Measured figures" has the method. It needs Linux.

mod limits;
mod peer;
mod run;
mod tuning;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use soukoban::prelude::Level;

const PARTS: [&str; 5] = ["tuning", "peer", "cores", "memory", "frames"];
const USAGE: &str =
    "usage: cargo bench-solver [tuning] [peer] [cores] [memory] [frames] [LEVELS.txt]";

/// Prints a table of figures, and counts those that miss their targets.
#[derive(Default)]
pub struct Report {
    has_heading: bool,
    missed: usize,
}

impl Report {
    fn row(&mut self, figure: &str, measured: String, target: &str, holds: bool) {
        if !self.has_heading {
            println!("| figure | measured | target |\n| --- | --: | --: |");
            self.has_heading = true;
        }
        self.missed += usize::from(!holds);
        let verdict = if holds { "" } else { " MISSED" };
        println!("| {figure} | {measured} | {target}{verdict} |");
    }
}

fn read_collection(path: &Path) -> Result<Vec<Level>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    peer::read(&String::from_utf8_lossy(&bytes))
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    if let [flag, level] = &arguments[..]
        && flag == peer::FLAG
    {
        return peer::solve(level);
    }
    let is_part = |word: &&PathBuf| PARTS.iter().any(|part| word.as_os_str() == *part);
    let (parts, files): (Vec<_>, Vec<_>) = arguments.iter().partition(is_part);
    let collection = match files[..] {
        [] => None,
        [path] if !path.to_string_lossy().starts_with('-') => Some(read_collection(path)?),
        _ => bail!(USAGE),
    };
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|word| word.as_os_str() == part);
    ensure!(
        collection.is_some() || !wants("peer"),
        "`peer` needs a collection of levels. Name one, or name only the other parts\n{USAGE}"
    );
    ensure!(
        cfg!(target_os = "linux"),
        "this needs Linux, for `taskset` and `ulimit`"
    );
    ensure!(
        env::var_os("DISPLAY").is_some() || !wants("frames"),
        "measuring a hint's frames needs a display: put `xvfb-run -a` first"
    );
    let scratch = tempfile::tempdir()?;
    let dir = scratch.path();
    if wants("tuning") {
        tuning::measure(dir)?;
        println!();
    }

    let solver = || run::build(&run::root(), &["--package", "sokoban_step13"], "release");
    let mut report = Report::default();
    if let Some(levels) = collection.filter(|_| wants("peer")) {
        peer::compare(&solver()?, &levels, dir, &mut report)?;
    }
    if wants("cores") {
        limits::cores(&solver()?, dir, &mut report)?;
    }
    if wants("memory") {
        limits::memory(&solver()?, dir, &mut report)?;
    }
    if wants("frames") {
        limits::frames(dir, &mut report)?;
    }
    ensure!(report.missed == 0, "targets missed: {}", report.missed);
    Ok(())
}
