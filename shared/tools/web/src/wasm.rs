//! Finds the files that every game needs beside its WebAssembly.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engine::browser_tools::{self, TARGET};
use engine::cargo::Metadata;

/// Each comes from the very crate that the games are built with.
const SHARED: [(&str, &str); 3] = [
    ("miniquad", "js/gl.js"),
    ("quad-snd", "js/audio.js"),
    ("ttf-noto-sans", "assets/NotoSans-Bold.ttf"),
];

/// The loaders and the font, for the workspace in a folder.
pub fn shared_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let metadata = Metadata::read(browser_tools::cargo(dir), &["--filter-platform", TARGET])?;
    let find = |&(name, file): &(&str, &str)| {
        let package = metadata.package(name);
        let package =
            package.with_context(|| format!("the game does not use {name}, which has {file}"))?;
        Ok(package.manifest_path.with_file_name(file))
    };
    SHARED.iter().map(find).collect()
}
