//! `cargo course bench`

use std::io::Write;

use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use clap::{ArgMatches, arg};

use crate::bench::{self, Bench, Figure};
use course::repo::Repo;

type Measure = fn(&Bench, &mut dyn FnMut(Figure)) -> Result<()>;

#[rustfmt::skip]
const PARTS: [(&str, &str, Measure); 7] = [
    ("build", "Builds from a fresh clone, and a rebuild after an edit", bench::builds::measure),
    ("frames", "The first frame, the work in a frame, the rate of frames, and rewinding. Needs a display", bench::frames::measure),
    ("learn", "From a save to the resumed window, and to the verdict. Needs a display", bench::learning::measure),
    ("browser", "From Run to the resumed picture, in the playground. Needs Node and Chromium", bench::playground::measure),
    ("replay", "Long replays and large level files, in a release build", bench::replays::measure),
    ("marking", "Marking a class of thirty", bench::marking::measure),
    ("tests", "`cargo test`, cold and again, and the size of `target`", bench::builds::measure_tests),
];

pub fn command() -> clap::Command {
    clap::Command::new("bench")
        .about("Measure builds, frames, replays and tests, each against its limit")
        .arg(
            arg!([PARTS]... "What to measure. With none, everything")
                .value_parser(PARTS.map(|(name, help, _)| PossibleValue::new(name).help(help))),
        )
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let wanted = |part: &str| {
        args.get_many::<String>("PARTS")
            .is_none_or(|mut parts| parts.any(|named| named == part))
    };
    if (wanted("frames") || wanted("learn"))
        && cfg!(target_os = "linux")
        && std::env::var_os("DISPLAY").is_none()
    {
        bail!(
            "measuring a window needs a display: put `xvfb-run -a` first, or name other parts, as in `cargo course bench build`"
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
    for (_, _, measure) in PARTS.iter().filter(|part| wanted(part.0)) {
        measure(&bench, print)?;
    }
    if missed > 0 {
        bail!("{missed} over the limit. The limits are for 2 cores with nothing else to do");
    }
    Ok(())
}
