//! `cargo course bench`: measures the course's speed, and compares each figure with its limit.
//!
//! The book's "Measured figures" states each method and each limit.

mod builds;
mod figure;
mod frames;
mod learn;
mod marking;
mod plan;
mod playground;
mod practise;
mod process;
mod replay;
mod rewind;
mod sandbox;
mod statistics;

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::{Parser, ValueEnum};
use engine::repo::Repo;

use figure::Table;
use sandbox::Sandbox;

// `cargo course` passes on all its arguments, so `bench` arrives as a subcommand.
#[derive(Parser)]
#[command(name = "cargo course", bin_name = "cargo course")]
enum Command {
    /// Measure builds, frames, replays and tests, each against its limit
    Bench {
        /// What to measure. With none, everything
        parts: Vec<Part>,
    },
}

/// A group of measurements. They run in this order, however they were named.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Builds from a fresh clone, and a rebuild after an edit
    Build,
    /// The first frame, the work in a frame, the rate of frames, and rewinding. Needs a display
    Frames,
    /// From a save to the resumed window, and to the verdict. Needs a display
    Learn,
    /// From saving an exercise to its verdict
    Practise,
    /// From Run to the resumed picture, in the playground. Needs Node and Chromium
    Browser,
    /// Long replays and large level files, in a release build
    Replay,
    /// Marking a class of thirty
    Marking,
    /// `cargo test`, cold and again, and the size of `target`
    Tests,
}

impl Part {
    fn needs_display(self) -> bool {
        matches!(self, Part::Frames | Part::Learn)
    }
}

fn main() -> ExitCode {
    let Command::Bench { parts } = Command::parse();
    match run(&parts) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(named: &[Part]) -> Result<()> {
    let mut parts = Part::value_variants().to_vec();
    if !named.is_empty() {
        parts.retain(|part| named.contains(part));
    }
    let has_display = !cfg!(target_os = "linux") || std::env::var_os("DISPLAY").is_some();
    if !has_display && parts.iter().any(|part| part.needs_display()) {
        bail!(
            "measuring a window needs a display: put `xvfb-run -a` first, or name other parts, \
             as in `cargo course bench build`"
        );
    }

    let repo = Repo::find()?;
    let sandbox = Sandbox::new(&repo)?;
    let mut table = Table::start();
    // The seconds of the baseline's cold build. `build` measures it, and `tests` uses it again.
    let mut cold_baseline = None;
    for part in parts {
        match part {
            Part::Build => {
                cold_baseline = Some(builds::measure_cold(&sandbox, &mut table)?);
                builds::measure_rebuild(&sandbox, &mut table)?;
            }
            Part::Frames => {
                frames::measure(&sandbox, &mut table)?;
                rewind::measure(&sandbox, &mut table)?;
            }
            Part::Learn => learn::measure(&sandbox, &mut table)?,
            Part::Practise => practise::measure(&sandbox, &mut table)?,
            Part::Browser => playground::measure(&repo, &sandbox, &mut table)?,
            Part::Replay => replay::measure(&sandbox, &mut table)?,
            Part::Marking => marking::measure(&sandbox, &mut table)?,
            Part::Tests => builds::measure_tests(&sandbox, &mut table, cold_baseline)?,
        }
    }
    let over_limit = table.over_limit();
    ensure!(
        over_limit == 0,
        "{over_limit} over the limit. The limits are for 2 cores with nothing else to do"
    );
    Ok(())
}
