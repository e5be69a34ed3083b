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

/// The workspace in a folder, with the dependencies that it has in a browser.
pub fn metadata(dir: &Path) -> Result<Metadata> {
    Metadata::read(browser_tools::cargo(dir), &["--filter-platform", TARGET])
}

/// The name and the path of each loader, and of the font.
pub fn shared_files(metadata: &Metadata) -> Result<Vec<(String, PathBuf)>> {
    let find = |&(name, file): &(&str, &str)| {
        let package = metadata.package(name);
        let package =
            package.with_context(|| format!("the game does not use {name}, which has {file}"))?;
        let name = file.rsplit('/').next().unwrap_or(file);
        Ok((name.to_owned(), package.dir().join(file)))
    };
    SHARED.iter().map(find).collect()
}
