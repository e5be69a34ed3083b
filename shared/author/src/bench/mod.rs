//! The measurements behind `cargo course bench`. They are made in a copy of the checkout, with a
//! build folder of its own, so that they disturb nobody's work.

pub mod builds;
pub mod frames;
pub mod learning;
pub mod marking;
pub mod plan;
pub mod playground;
pub mod replays;
mod rewinding;

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use course::cargo;
use course::game::Game;
use course::repo::{self, Repo, Scratch};

const BASELINE: &str = "baseline";

pub struct Figure {
    name: String,
    unit: &'static str,
    measured: f64,
    baseline: Option<f64>,
    limit: f64,
}

impl Figure {
    fn new(name: impl Into<String>, unit: &'static str, measured: f64, limit: f64) -> Figure {
        Figure {
            name: name.into(),
            unit,
            measured,
            baseline: None,
            limit,
        }
    }

    fn beside(self, baseline: f64) -> Figure {
        Figure {
            baseline: Some(baseline),
            ..self
        }
    }

    pub fn holds(&self) -> bool {
        self.measured <= self.limit
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let amount = |value: f64| {
            let places = usize::from(value < 100.0) + usize::from(value < 10.0);
            format!("{value:.places$} {}", self.unit)
        };
        let baseline = self.baseline.map(amount).unwrap_or_default();
        let verdict = if self.holds() { "holds" } else { "OVER" };
        write!(
            out,
            "| {} | {} | {baseline} | {} | {verdict} |",
            self.name,
            amount(self.measured),
            amount(self.limit)
        )
    }
}

pub struct Bench {
    copy: Repo,
    scratch: Scratch,
}

impl Bench {
    pub fn new(repo: &Repo) -> Result<Bench> {
        let scratch = repo.scratch("bench")?;
        // Whatever the user's settings say, the copy and a learner's project each build apart.
        for (folder, target) in [("author", "target"), ("learner", "project/target")] {
            let config = format!("[build]\ntarget-dir = '{target}'\nbuild-dir = '{target}'\n");
            repo::write(&scratch.dir.join(folder).join(".cargo/config.toml"), config)?;
        }
        let root = scratch.dir.join("author/checkout");
        repo::mirror(&repo.root, &root)?;
        let bench = Bench {
            copy: Repo::at(root)?,
            scratch,
        };
        // Downloading is no part of any figure.
        bench.cargo(&["fetch"])?;
        Ok(bench)
    }

    fn target(&self) -> PathBuf {
        self.scratch.dir.join("author/target")
    }

    fn empty_target(&self) -> Result<()> {
        self.cargo(&["clean"]).map(drop)
    }

    /// A program, to be run in the copy.
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.copy.root);
        // The alias that started us set the last of these, for the real checkout.
        for name in [
            "CARGO_TARGET_DIR",
            "CARGO_BUILD_TARGET_DIR",
            "CARGO_BUILD_BUILD_DIR",
            "INSTA_WORKSPACE_ROOT",
        ] {
            command.env_remove(name);
        }
        command
    }

    fn cargo_command(&self) -> Command {
        self.command(cargo::command(&self.copy.root).get_program())
    }

    /// Runs cargo, and returns how many seconds it took.
    fn cargo(&self, arguments: &[&str]) -> Result<f64> {
        timed(self.cargo_command().args(arguments))
    }

    fn program(&self, package: &str, profile: &str) -> Result<PathBuf> {
        let build = cargo::build(self.cargo_command().args([
            "build",
            "--package",
            package,
            "--profile",
            profile,
        ]))?;
        Ok(build.program()?.to_owned())
    }

    /// Each game, with the package of its last step.
    fn finished_games(&self) -> Vec<(Game, String)> {
        let last = |game: Game| (game, game.last_step().name());
        self.copy.games().into_iter().map(last).collect()
    }

    fn write_scene(&self, text: &str) -> Result<PathBuf> {
        let path = self.scratch.dir.join("bench.scene");
        repo::write(&path, text).map(|()| path)
    }
}

/// Runs a command that must succeed, and returns how many seconds it took.
fn timed(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .output()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed:\n{said}");
    Ok(start.elapsed().as_secs_f64())
}

/// The least value that this share of the values are at or under.
fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share).ceil() as usize - 1]
}

/// Measures two things by turns, so that whatever else the machine does falls on both alike, and
/// returns the median of each.
fn medians(times: usize, mut measure: impl FnMut(usize) -> Result<f64>) -> Result<[f64; 2]> {
    let mut values = [Vec::new(), Vec::new()];
    for turn in 0..times * 2 {
        values[turn % 2].push(measure(turn % 2)?);
    }
    Ok(values.map(|values| percentile(values, 0.5)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!(
            percentile((1..=200).rev().map(f64::from).collect(), 0.99),
            198.0
        );
        assert_eq!(percentile(vec![9.0, 1.0, 4.0], 0.5), 4.0);
    }

    #[test]
    fn a_figure_over_its_limit_says_so() {
        let figure = Figure::new("build", "s", 23.46, 22.1).beside(17.0);
        assert_eq!(
            figure.to_string(),
            "| build | 23.5 s | 17.0 s | 22.1 s | OVER |"
        );
    }
}
