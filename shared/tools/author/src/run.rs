//! Runs a built step without a window: a replay of a scene, or its unit tests.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use checker::process::{self, Limits, Output};

/// The limits for a run that is meant to end.
pub const LIMITS: Limits = Limits::seconds(20);

/// Replays a scene, however that ends.
pub fn try_replay(program: &Path, scene: &str, limits: Limits) -> Result<Output> {
    let mut command = Command::new(program);
    command.args(["--replay", "-"]).env_remove("RUST_BACKTRACE");
    process::run(&mut command, scene, limits)
}

/// Replays a scene, and fails unless the program succeeds.
pub fn replay(program: &Path, scene: &str) -> Result<Output> {
    let output = try_replay(program, scene, LIMITS)?;
    ensure!(
        output.succeeded(),
        "the scene failed: {}",
        output.describe_failure()
    );
    Ok(output)
}

/// Runs a test executable as Cargo would, in the folder of its package.
pub fn tests(program: &Path, package: &Path, args: &[&str]) -> Result<Output> {
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(package)
        .env_remove("RUST_BACKTRACE")
        .env("CARGO_MANIFEST_DIR", package)
        .env("INSTA_UPDATE", "no")
        .env("INSTA_WORKSPACE_ROOT", package);
    process::run(&mut command, "", LIMITS)
}
