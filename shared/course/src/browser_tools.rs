//! What building for a browser needs beyond Rust itself, and how to get what is missing.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;

pub const TARGET: &str = "wasm32-unknown-unknown";
/// Names a cargo to use in place of the usual one. Its `rustc` is the one beside it.
const OTHER_CARGO: &str = "GRID_GAMES_WASM_CARGO";

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn rustc() -> PathBuf {
    let beside = variable(OTHER_CARGO).map(|cargo| cargo.with_file_name("rustc"));
    beside.or(variable("RUSTC")).unwrap_or("rustc".into())
}

/// The `cargo` that builds for the browser, to be run in a folder.
pub fn cargo(dir: &Path) -> Command {
    let Some(other) = variable(OTHER_CARGO) else {
        return cargo::command(dir);
    };
    let mut cargo = Command::new(other);
    cargo.current_dir(dir).env("RUSTC", rustc());
    cargo
}

pub fn check_target(dir: &Path) -> Result<()> {
    let rustc = rustc();
    let answer = Command::new(&rustc)
        .current_dir(dir)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("cannot start {}", rustc.display()))?;
    ensure!(
        Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir(),
        "{} cannot build for the browser yet. To add that, type:\n\n    \
         rustup target add {TARGET}\n\nor set {OTHER_CARGO} to a cargo that can",
        rustc.display()
    );
    Ok(())
}

pub fn check_mdbook() -> Result<()> {
    let version = Command::new("mdbook").arg("--version").output();
    ensure!(
        version.is_ok_and(|version| !version.stdout.starts_with(b"mdbook v0.4")),
        "the book needs mdBook 0.5. To get it, type:\n\n    cargo install mdbook --version \"^0.5\" --locked"
    );
    Ok(())
}
