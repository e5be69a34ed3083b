//! Runs an assignment's checks on a game, and says which rules hold.
//!
//! A started project's `cargo test` and the course's engine both judge with this crate, so they
//! agree. [`check`] reads the checks, [`play`] runs a game, [`judge`] gives a ruling on each check,
//! and [`report`] puts the rulings into words.

pub mod chance;
pub mod check;
mod comparison;
mod expected;
pub mod freshness;
pub mod jobs;
pub mod judge;
pub mod play;
pub mod process;
mod profile;
pub mod report;
pub mod timing;
pub mod usage;
mod wrap;

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use freshness::Freshness;
pub use profile::Profile;
pub use scene::board::Shape;

const BEYOND_THE_RULES: &str = "These rules are only some of the cases. For a step, `cargo course \
    check` and marking also play boards that you have not seen. README.md lists what no rule can test.";

/// All of a started project's `cargo test`. A word after `cargo test` picks rules by name.
pub fn cargo_test(program: &Path, profile: &Profile) -> ExitCode {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let (text, all_hold) = match test(program, profile, filter.as_deref()) {
        Ok(result) => result,
        Err(error) => (format!("error: {error:#}\n"), false),
    };
    let _ = write!(std::io::stdout(), "\n{text}\n");
    if all_hold {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn test(program: &Path, profile: &Profile, filter: Option<&str>) -> Result<(String, bool)> {
    let folder = Path::new(check::FOLDER);
    let mut checks = check::read_folder(folder, &[])?;
    if let Some(filter) = filter {
        checks.retain(|check| check.name.contains(filter));
        if checks.is_empty() {
            // It may be meant for the learner's own tests.
            return Ok((format!("No rule has `{filter}` in its name.\n"), true));
        }
    }
    rebuild_if_stale(program)?;
    let rulings = judge::all(program, &checks, profile)?;
    let step = check::read_text(Path::new(check::MARKER)).unwrap_or_default();
    let style = report::Style {
        step: step.trim(),
        more_hints: "README.md has more hints.",
        ..report::Style::default()
    };
    let mut text = report::write(&checks, &rulings, &style);
    if let Some(note) = report::set_aside(&check::set_aside(folder)) {
        text += &report::wrap(&note);
    }
    let all_hold = rulings.iter().all(judge::Ruling::holds);
    if all_hold && !step.is_empty() {
        text += &report::wrap(BEYOND_THE_RULES);
    }
    Ok((text, all_hold))
}

/// Cargo has just built the program, but it went by the files' dates.
fn rebuild_if_stale(program: &Path) -> Result<()> {
    let record = program.with_extension("inputs");
    let libraries = [std::path::absolute(check::LIBRARIES)?];
    let mut sources = freshness::inputs_of(program);
    let src = std::path::absolute("src")?;
    sources.extend(files::files_under(&src).iter().map(|file| src.join(file)));
    let freshness = Freshness::before_build(&record, sources, &libraries)?;
    if freshness.is_stale() {
        // Unlike `cargo test`, this lists the files that it reads, for the next time.
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--quiet", "--bin"]);
        cargo.arg(program.file_stem().unwrap_or_default());
        if !cfg!(debug_assertions) {
            cargo.arg("--release");
        }
        let output = cargo.output().context("cannot start cargo")?;
        ensure!(
            output.status.success(),
            "the code does not compile, so no rule could be tried.\n\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    freshness.after_build(program)
}
