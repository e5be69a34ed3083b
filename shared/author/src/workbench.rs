//! Building changed copies of steps.

use std::path::{Path, PathBuf};

use anyhow::Result;
use course::cargo::{self, Build};
use course::repo::{self, Repo, Scratch};
use course::step::{Files, STAGES, Step};
use serde_json::Value;

/// A workspace under `target` in which to build changed copies of steps. It has the checkout's
/// versions, profiles and build folder, so the dependencies are not built again.
pub struct Workbench<'a> {
    repo: &'a Repo,
    scratch: Scratch,
}

/// A copy's folder and, so that it does not replace the real step's program, its package.
const COPY: &str = "edited_step";

impl<'a> Workbench<'a> {
    pub fn new(repo: &'a Repo) -> Result<Self> {
        Ok(Workbench {
            repo,
            scratch: repo.scratch("workbench")?,
        })
    }

    pub fn dir(&self) -> &Path {
        &self.scratch.dir
    }

    /// Builds `files` in place of a step. `task` is Cargo's: `["build"]` or `["test", "--no-run"]`.
    pub fn build(&self, step: Step, files: &Files, task: &[&str]) -> Result<Build> {
        let package = self.package_dir(step);
        if package.exists() {
            std::fs::remove_dir_all(&package)?;
        }
        for (file, bytes) in files {
            repo::write(&package.join(file), bytes)?;
        }
        let mut cargo = cargo::command(&package);
        if step.game.is_some() {
            let manifest = std::fs::read_to_string(package.join("Cargo.toml"))?;
            let renamed =
                manifest.replacen(&format!("\"{}\"", step.name()), &format!("\"{COPY}\""), 1);
            repo::write(&package.join("Cargo.toml"), renamed)?;
            self.write_workspace(step, "")?;
        } else {
            // A stage's tests use its name, so it keeps that.
            self.write_workspace(step, &format!("{STAGES}/"))?;
        }
        let mut build = cargo::build(
            cargo
                .args(task)
                .env("CARGO_TARGET_DIR", self.repo.target()?),
        )?;
        for diagnostic in &mut build.diagnostics {
            diagnostic.text = self.as_if_in_place(step, &diagnostic.text);
        }
        Ok(build)
    }

    /// Where the copy is.
    pub fn package_dir(&self, step: Step) -> PathBuf {
        self.dir()
            .join(if step.game.is_some() {
                "steps"
            } else {
                "stages"
            })
            .join(COPY)
    }

    /// Gives a message the paths that it would have had from the real step, on any machine.
    pub fn as_if_in_place(&self, step: Step, message: &str) -> String {
        let folder = if step.game.is_some() {
            step.folder() + "/"
        } else {
            String::new()
        };
        let root = self.repo.root.join("").display().to_string();
        message
            .replace(&format!("{COPY}\\src\\"), &format!("{COPY}/src/"))
            .replace(&format!("{COPY}/"), &folder)
            .replace(COPY, &step.name())
            .replace(&root, "")
    }

    /// Copies the workspace in the folder `from`, with the copied step as its only member.
    fn write_workspace(&self, step: Step, from: &str) -> Result<()> {
        let original = self.repo.read(&format!("{from}Cargo.toml"))?;
        let mut manifest = format!("[workspace]\nresolver = \"3\"\nmembers = [\"{COPY}\"]\n");
        let base = Value::from(self.repo.path(from).join("").display().to_string()).to_string();
        let absolute = format!("path = {}", base.trim_end_matches('"'));
        let mut keep = false;
        for line in original.lines() {
            if line.starts_with('[') {
                keep = line.trim() != "[workspace]";
            }
            if keep {
                manifest += &(line.replace("path = \"", &absolute) + "\n");
            }
        }
        let package = self.package_dir(step);
        repo::write(&package.with_file_name("Cargo.toml"), manifest)?;
        if let Ok(lock) = self.repo.read(&format!("{from}Cargo.lock")) {
            repo::write(&package.with_file_name("Cargo.lock"), lock)?;
        }
        Ok(())
    }
}
