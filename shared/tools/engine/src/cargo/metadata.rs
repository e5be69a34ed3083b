//! The output of `cargo metadata`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    /// The folder that Cargo builds into, however it was set.
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    /// The name of its package.
    pub name: String,
    /// The name that the manifest gives it, if that is another.
    pub rename: Option<String>,
    /// `dev` or `build`. A normal dependency has none.
    pub kind: Option<String>,
}

impl Metadata {
    /// The workspace whose manifest is in a folder, without its dependencies' packages.
    pub fn of(dir: &Path) -> Result<Metadata> {
        Metadata::read(super::command(dir), &["--no-deps"])
    }

    /// Runs `metadata` with these flags, in the folder that `cargo` is set to run in.
    pub fn read(mut cargo: Command, flags: &[&str]) -> Result<Metadata> {
        cargo.args([
            "metadata",
            "--format-version=1",
            "--manifest-path=Cargo.toml",
        ]);
        let output = cargo.args(flags).output().context("cannot start cargo")?;
        let dir = cargo.get_current_dir().unwrap_or(Path::new("."));
        ensure!(
            output.status.success(),
            "Cargo cannot read {}. It says:\n\n{}",
            dir.join("Cargo.toml").display(),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    pub fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }
}
