//! Runs an assignment's checks on a game, and says which rules hold.
//!
//! A started project's `cargo test`, `cargo course check` and `cargo course grade` all judge with
//! this crate, so they agree. [`check`] reads the checks, [`judge`] runs them, and [`report`]
//! words the result.

pub mod chance;
pub mod check;
pub mod judge;
pub mod process;
pub mod report;
pub mod script;
pub mod shown;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

/// All of a started project's `cargo test`. A word after `cargo test` picks rules by name.
pub fn cargo_test(program: &Path) -> ExitCode {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let (text, all_hold) = match test(program, filter.as_deref()) {
        Ok(result) => result,
        Err(error) => (format!("error: {error:#}\n"), false),
    };
    let _ = write!(std::io::stdout(), "\n{text}\n");
    match all_hold {
        true => ExitCode::SUCCESS,
        false => ExitCode::FAILURE,
    }
}

fn test(program: &Path, filter: Option<&str>) -> Result<(String, bool)> {
    let mut checks = check::read_folder(Path::new(check::FOLDER), &[])?;
    if let Some(filter) = filter {
        checks.retain(|check| check.name.contains(filter));
        if checks.is_empty() {
            // It may be meant for the learner's own tests.
            return Ok((format!("No rule has `{filter}` in its name.\n"), true));
        }
    }
    let verdicts = judge::all(program, &checks)?;
    let step = check::read_text(Path::new(check::MARKER)).unwrap_or_default();
    let style = report::Style {
        step: step.trim(),
        more_hints: "README.md has more hints.",
        ..report::Style::default()
    };
    let all_hold = verdicts.iter().all(judge::Verdict::holds);
    Ok((report::write(&checks, &verdicts, &style), all_hold))
}
