//! Keeps the author's folders, and so their user name, out of a built game.
//!
//! Rust stores the path of each source file that can panic. These flags shorten those paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use engine::cargo::Metadata;
use engine::repo::Repo;

/// The flags for `rustc`. They are the same for most games, so Cargo builds the libraries once.
pub fn flags(repo: &Repo, rustc: &Path, metadata: &Metadata) -> Result<Vec<String>> {
    let mut asking = Command::new(rustc);
    let sysroot = asking.current_dir(&repo.root).arg("--print=sysroot");
    let sysroot = sysroot.output().context("cannot start rustc")?.stdout;
    let sysroot = PathBuf::from(String::from_utf8(sysroot)?.trim_end());

    // A folder sorts before those inside it, and `rustc` uses the last flag that matches.
    let mut short_names = BTreeMap::from([
        (sysroot, "rust"),
        (repo.root.clone(), "course"),
        (repo.target()?, "target"),
    ]);
    for package in &metadata.packages {
        let dir = package.dir();
        if package.source.is_some() {
            short_names.insert(dir.parent().unwrap_or(dir).to_owned(), "crates");
        } else if !dir.starts_with(&repo.root) && !dir.starts_with(&metadata.workspace_root) {
            short_names.insert(dir.to_owned(), &package.name);
        }
    }
    let flag = |(dir, name): (PathBuf, _)| format!("--remap-path-prefix={}={name}", dir.display());
    Ok(short_names.into_iter().map(flag).collect())
}
