//! Runs an assignment's checks on a game, and says which rules hold.
//!
//! A started project's `cargo test`, `cargo course check` and `cargo course grade` all judge with
//! this crate, so they agree. [`check`] reads the checks, [`play`] runs a game, [`judge`] gives the verdicts,
//! and [`report`]
//! words the result.

pub mod chance;
pub mod check;
mod expected;
pub mod judge;
pub mod play;
pub mod process;
mod profile;
pub mod report;
pub mod timing;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
pub use profile::Profile;
pub use scene::board::Shape;

/// All of a started project's `cargo test`. A word after `cargo test` picks rules by name.
pub fn cargo_test(program: &Path, profile: &Profile) -> ExitCode {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let (text, all_hold) = match test(program, profile, filter.as_deref()) {
        Ok(result) => result,
        Err(error) => (format!("error: {error:#}\n"), false),
    };
    let _ = write!(std::io::stdout(), "\n{text}\n");
    match all_hold {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    }
}

fn test(program: &Path, profile: &Profile, filter: Option<&str>) -> Result<(String, bool)> {
    let mut checks = check::read_folder(Path::new(check::FOLDER), &[])?;
    if let Some(filter) = filter {
        checks.retain(|check| check.name.contains(filter));
        if checks.is_empty() {
            // It may be meant for the learner's own tests.
            return Ok((format!("No rule has `{filter}` in its name.\n"), true));
        }
    }
    let rulings = judge::all(program, &checks, profile)?;
    let step = check::read_text(Path::new(check::MARKER)).unwrap_or_default();
    let style = report::Style {
        step: step.trim(),
        more_hints: "README.md has more hints.",
        ..report::Style::default()
    };
    let all_hold = rulings.iter().all(judge::Ruling::holds);
    let set_aside = report::set_aside(Path::new(check::FOLDER));
    Ok((
        report::write(&checks, &rulings, &style) + &set_aside,
        all_hold,
    ))
}
