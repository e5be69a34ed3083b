//! `cargo course bench`

use std::io::Write;

use anyhow::{Result, bail};

use crate::bench::{self, Bench, Figure};
use course::repo::Repo;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// A cold build, and a rebuild after an edit
    Build,
    /// The first frame, the work in a frame, and the rate of frames. Needs a display
    Frames,
    /// Long replays and large level files, in a release build
    Replay,
    /// Marking a class of thirty
    Marking,
    /// `cargo test`, cold and again, and the size of `target`
    Tests,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to measure. With none, everything
    parts: Vec<Part>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let wanted = |part| self.parts.is_empty() || self.parts.contains(&part);
        if wanted(Part::Frames)
            && cfg!(target_os = "linux")
            && std::env::var_os("DISPLAY").is_none()
        {
            bail!(
                "measuring frames needs a display: put `xvfb-run -a` first, or name other parts, as in `cargo course bench build`"
            );
        }
        let bench = Bench::new(repo)?;
        super::report(
            out,
            "| figure | measured | baseline | limit | |\n| --- | --- | --- | --- | --- |",
        );
        let mut missed = 0;
        let print = &mut |figure: Figure| {
            missed += usize::from(!figure.holds());
            super::report(out, figure);
        };
        if wanted(Part::Build) {
            bench::builds::measure(&bench, print)?;
        }
        if wanted(Part::Frames) {
            bench::frames::measure(&bench, print)?;
        }
        if wanted(Part::Replay) {
            bench::replays::measure(&bench, print)?;
        }
        if wanted(Part::Marking) {
            bench::marking::measure(&bench, print)?;
        }
        if wanted(Part::Tests) {
            bench::builds::measure_tests(&bench, print)?;
        }
        if missed > 0 {
            bail!("{missed} over the limit. The limits are for 2 cores with nothing else to do");
        }
        Ok(())
    }
}
