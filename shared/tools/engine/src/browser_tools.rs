//! The tools that a build for the browser needs: Rust's wasm target, and mdBook.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;

pub const TARGET: &str = "wasm32-unknown-unknown";
/// This environment variable names another cargo to use. Its `rustc` is the one beside it.
const WASM_CARGO_VAR: &str = "GRID_GAMES_WASM_CARGO";
const FLAGS: [&str; 3] = [
    // macroquad calls functions that only the page can supply.
    "-Clink-arg=--allow-undefined",
    // Leaves out the padding in every call.
    "-Clink-arg=--compress-relocations",
    // Lets any step be optimised as a whole, with no second build of what it depends on.
    "-Cembed-bitcode=yes",
];

fn path_from_env(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

pub fn rustc() -> PathBuf {
    let beside = path_from_env(WASM_CARGO_VAR).map(|cargo| cargo.with_file_name("rustc"));
    beside.or(path_from_env("RUSTC")).unwrap_or("rustc".into())
}

/// The `cargo` that builds for the browser, to be run in a folder.
pub fn cargo(dir: &Path) -> Command {
    let Some(other) = path_from_env(WASM_CARGO_VAR) else {
        return cargo::command(dir);
    };
    let mut cargo = Command::new(other);
    cargo.current_dir(dir).env("RUSTC", rustc());
    cargo
}

/// `cargo TASK`, for the browser, in a folder. The profile must strip debug information.
pub fn command(dir: &Path, task: &str, profile: &str) -> Command {
    command_with(dir, task, profile, &[])
}

/// Like [`command`], with more flags for `rustc`.
pub fn command_with(dir: &Path, task: &str, profile: &str, flags: &[String]) -> Command {
    let mut cargo = cargo(dir);
    cargo.args([task, "--profile", profile, "--target", TARGET]);
    // In place of any flags that are meant for desktop builds, such as another linker.
    cargo::set_rustflags(&mut cargo, &[&FLAGS.map(String::from), flags].concat());
    cargo
}

/// Fails, saying how to add it, if the wasm target is not installed.
pub fn check_target(dir: &Path) -> Result<()> {
    let rustc = rustc();
    let output = Command::new(&rustc)
        .current_dir(dir)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .with_context(|| format!("cannot start {}", rustc.display()))?;
    let libdir = String::from_utf8_lossy(&output.stdout);
    ensure!(
        Path::new(libdir.trim()).is_dir(),
        "{} cannot build for the browser yet. To add that, type:\n\n    \
         rustup target add {TARGET}\n\nor set {WASM_CARGO_VAR} to a cargo that can",
        rustc.display()
    );
    Ok(())
}

/// Fails, saying how to install it, if mdBook is missing or too old.
pub fn check_mdbook() -> Result<()> {
    let version = Command::new("mdbook").arg("--version").output();
    ensure!(
        version.is_ok_and(|version| !version.stdout.starts_with(b"mdbook v0.4")),
        "the book needs mdBook 0.5. To get it, type:\n\n    \
         cargo install mdbook --version \"^0.5\" --locked"
    );
    Ok(())
}
