//! Starting child processes, and measuring their time and their memory.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub type OutputLines = Lines<BufReader<ChildStdout>>;

/// The time and the memory that a run used.
pub struct Usage {
    pub seconds: f64,
    pub peak_megabytes: f64,
}

/// Runs a command that must succeed, and returns how many seconds it took.
pub fn time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    let output = command
        .output()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(start.elapsed().as_secs_f64())
}

/// Starts a command, and returns the child and the lines of its standard output.
pub fn spawn_with_lines(command: &mut Command) -> Result<(Child, OutputLines)> {
    let mut child = command
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let stdout = child.stdout.take().expect("stdout is piped");
    Ok((child, BufReader::new(stdout).lines()))
}

/// The memory that a process has resident now. Only Linux reports it.
pub fn resident_megabytes(pid: u32) -> Option<f64> {
    status_megabytes(pid, "VmRSS:")
}

/// The most memory that a process has had resident. Only Linux reports it.
pub fn peak_megabytes(pid: u32) -> Option<f64> {
    status_megabytes(pid, "VmHWM:")
}

/// The resident memory of a process and all its descendants. It is 0 except on Linux.
pub fn tree_megabytes(pid: u32) -> f64 {
    let mut total = resident_megabytes(pid).unwrap_or(0.0);
    let Ok(threads) = fs::read_dir(format!("/proc/{pid}/task")) else {
        return total;
    };
    for thread in threads.flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        for child in children.split_whitespace().flat_map(str::parse) {
            total += tree_megabytes(child);
        }
    }
    total
}

/// Reads a size from `/proc/PID/status`.
fn status_megabytes(pid: u32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let (_, value) = status.split_once(field)?;
    let kibibytes: f64 = value.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
