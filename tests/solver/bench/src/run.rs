//! Building programs, and measuring a run of one.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

pub fn practice() -> PathBuf {
    root().join("assets/sokoban/practice.txt")
}

/// Returns what it printed.
pub fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let data = std::env::temp_dir().join("grid_games_solver_data");
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(folder)
        .env("GRID_GAMES_DATA_DIR", &data)
        .env("GRID_GAMES_RECORDS_DIR", &data)
        .output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "`cargo {}` failed:\n{said}",
        arguments.join(" ")
    );
    Ok(String::from_utf8(output.stdout)?)
}

pub fn build(folder: &Path, which: &[&str], profile: &str) -> Result<PathBuf> {
    let arguments = [
        &["build", "--message-format=json", "--profile", profile],
        which,
    ]
    .concat();
    let program = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    cargo(folder, &arguments)?
        .lines()
        .find_map(program)
        .context("cargo built no program")
}

pub struct Run {
    pub printed: String,
    /// False if it ran out of time.
    pub finished: bool,
    /// Seconds of processor time, the system's included.
    pub processor: f64,
    pub clock: f64,
    pub megabytes: f64,
}

/// Runs `program FLAG FILE` on the first of the cores, for at most this much processor time.
pub fn run(program: &Path, flag: &str, file: &Path, cores: usize, seconds: u32) -> Result<Run> {
    // The system's limit goes by samples, which overcount on a busy machine. So it has some slack.
    let limit = seconds + 2;
    let last_core = cores - 1;
    let script = format!("ulimit -t {limit} && exec taskset -c 0-{last_core} \"$@\"");
    let start = Instant::now();
    let mut child = Command::new("sh")
        .args(["-c", &script, "sh"])
        .args([program, Path::new(flag), file])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut printed = String::new();
    child
        .stdout
        .take()
        .context("it is piped")?
        .read_to_string(&mut printed)?;
    let used = child.wait4()?;
    let processor = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    let finished = processor <= f64::from(seconds);
    ensure!(
        used.status.success() || !finished,
        "{} failed after {processor:.1} s: {}",
        program.display(),
        used.status
    );
    Ok(Run {
        printed,
        finished,
        processor,
        clock: start.elapsed().as_secs_f64(),
        megabytes: used.rusage.maxrss as f64 / 1e6,
    })
}

pub fn solve(program: &Path, file: &Path, cores: usize) -> Result<Run> {
    let run = run(program, "--solve", file, cores, 600)?;
    ensure!(run.finished, "{} took over ten minutes", file.display());
    Ok(run)
}

pub fn pushes(solution: &str) -> usize {
    solution.matches(char::is_uppercase).count()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
