//! Building WebAssembly, and finding the files that every game needs beside it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use course::browser_tools::{self, TARGET};
use serde_json::Value;

const FLAGS: [&str; 3] = [
    // macroquad calls functions that only the page can supply.
    "-Clink-arg=--allow-undefined",
    // Leaves out the padding in every call.
    "-Clink-arg=--compress-relocations",
    // Lets any step be optimised as a whole, with no second build of what it depends on.
    "-Cembed-bitcode=yes",
];
/// Each comes from the very crate that the games are built with.
const SHARED: [(&str, &str); 3] = [
    ("miniquad", "js/gl.js"),
    ("quad-snd", "js/audio.js"),
    ("ttf-noto-sans", "assets/NotoSans-Bold.ttf"),
];

/// `cargo TASK`, for the browser, in a folder. The profile must strip debug information.
pub fn command(dir: &Path, task: &str, profile: &str) -> Command {
    let mut cargo = browser_tools::cargo(dir);
    cargo.args([task, "--profile", profile, "--target", TARGET]);
    // In place of any flags that are meant for desktop builds, such as another linker.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    cargo
}

/// The loaders and the font, for the workspace in a folder.
pub fn shared_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let answer = browser_tools::cargo(dir)
        .args([
            "metadata",
            "--format-version=1",
            "--filter-platform",
            TARGET,
        ])
        .output()
        .context("cannot start cargo")?;
    let complaint = String::from_utf8_lossy(&answer.stderr);
    ensure!(answer.status.success(), "cargo failed:\n{complaint}");
    let metadata: Value = serde_json::from_slice(&answer.stdout)?;
    let find = |&(name, file): &(&str, &str)| {
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        let manifest = packages
            .find(|package| package["name"] == name)
            .and_then(|package| package["manifest_path"].as_str())
            .with_context(|| format!("the game does not use {name}, which has {file}"))?;
        Ok(Path::new(manifest).with_file_name(file))
    };
    SHARED.iter().map(find).collect()
}
