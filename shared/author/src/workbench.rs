//! Building changed copies of steps.

use std::path::{Path, PathBuf};

use anyhow::Result;
use course::cargo::{self, Build};
use course::repo::{self, Repo, Scratch};
use course::step::{Files, STAGES, Step};
use toml_edit::{Array, DocumentMut, value};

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
        if step.game.is_some() {
            let mut manifest: DocumentMut =
                std::fs::read_to_string(package.join("Cargo.toml"))?.parse()?;
            manifest["package"]["name"] = value(COPY);
            repo::write(&package.join("Cargo.toml"), manifest.to_string())?;
            self.write_workspace(step, "")?;
        } else {
            // A stage's tests use its name, so it keeps that.
            self.write_workspace(step, &format!("{STAGES}/"))?;
        }
        // From the checkout, so that its settings hold even when the build folder is elsewhere.
        let mut cargo = cargo::command(&self.repo.root);
        cargo
            .args(task)
            .arg("--manifest-path")
            .arg(package.join("Cargo.toml"));
        let mut build = cargo::build(cargo.arg("--target-dir").arg(self.repo.target()?))?;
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
        let mut manifest: DocumentMut = self.repo.read(&format!("{from}Cargo.toml"))?.parse()?;
        let workspace = &mut manifest["workspace"];
        workspace["members"] = value(Array::from_iter([COPY]));
        let dependencies = workspace["dependencies"].as_table_like_mut();
        for (_, dependency) in dependencies.into_iter().flat_map(|all| all.iter_mut()) {
            if let Some(path) = dependency.get("path").and_then(|path| path.as_str()) {
                dependency["path"] = value(self.repo.path(from).join(path).display().to_string());
            }
        }
        let package = self.package_dir(step);
        repo::write(&package.with_file_name("Cargo.toml"), manifest.to_string())?;
        if let Ok(lock) = self.repo.read(&format!("{from}Cargo.lock")) {
            repo::write(&package.with_file_name("Cargo.lock"), lock)?;
        }
        Ok(())
    }
}
