//! Builds changed copies of steps, for stored edits and checkpoints.

use std::path::{Path, PathBuf};

use anyhow::Result;
use engine::build::copy::PackageCopy;
use engine::cargo::{self, Compilation};
use engine::folder::Files;
use engine::repo::{Repo, Scratch};
use engine::step::{STAGES, Step};
use toml_edit::{DocumentMut, Item, value};

/// A folder under `target` in which to build the copies. They have the checkout's versions,
/// profiles and build folder, so the dependencies are not built again.
pub struct Workbench<'a> {
    repo: &'a Repo,
    scratch: Scratch,
}

/// The package's name in a copy, so that its program does not replace the real step's.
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
    pub fn build(&self, step: Step, files: &Files, task: &[&str]) -> Result<Compilation> {
        let workspace = match step.game {
            Some(_) => self.repo.root.clone(),
            None => self.repo.path(STAGES),
        };
        let mut copy =
            PackageCopy::new(&self.repo.path(&step.folder()), &workspace, files.clone())?;
        // A stage's tests use its name, so it keeps that.
        if step.game.is_some() {
            copy.manifest["package"]["name"] = value(COPY);
            // No backtrace is read, and a program builds sooner with no debug information.
            let profile = &mut copy.manifest["profile"]["dev"]["package"][COPY];
            profile["debug"] = value(false);
            profile["strip"] = value("debuginfo");
            self.add_earlier_dependencies(step, &mut copy.manifest)?;
        }
        let dir = self.package_dir(step);
        // Every file is written anew, because another checkout may build into the same folder.
        let _ = std::fs::remove_dir_all(&dir);
        copy.write(&dir)?;
        // From the checkout, so that its settings hold even when the build folder is elsewhere.
        let mut cargo = cargo::command(&self.repo.root);
        cargo.args(task);
        cargo.arg("--manifest-path").arg(dir.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(self.repo.target()?);
        let mut compilation = cargo::build(&mut cargo)?;
        for diagnostic in &mut compilation.diagnostics {
            diagnostic.text = self.as_if_in_place(step, &diagnostic.text);
        }
        Ok(compilation)
    }

    /// An early checkpoint may still have code that uses a crate of the step before. A reader's
    /// project has the crates of every step.
    fn add_earlier_dependencies(&self, step: Step, manifest: &mut DocumentMut) -> Result<()> {
        let Some(previous) = step.previous() else {
            return Ok(());
        };
        let path = format!("{}/Cargo.toml", previous.folder());
        let earlier: DocumentMut = self.repo.read(&path)?.parse()?;
        let dependencies = earlier.get("dependencies").and_then(Item::as_table);
        for (name, dependency) in dependencies.into_iter().flatten() {
            if manifest
                .get("dependencies")
                .and_then(|it| it.get(name))
                .is_none()
            {
                manifest["dependencies"][name] = dependency.clone();
            }
        }
        Ok(())
    }

    /// Where the copy is.
    pub fn package_dir(&self, step: Step) -> PathBuf {
        let kind = if step.game.is_some() { "step" } else { "stage" };
        self.dir().join(kind)
    }

    /// Gives a message the paths that it would have had from the real step, on any machine.
    pub fn as_if_in_place(&self, step: Step, message: &str) -> String {
        let root = self.repo.root.join("").display().to_string();
        let mut message = message.replace(COPY, &step.name()).replace(&root, "");
        if step.game.is_some() {
            // The compiler and a panic put a space before a path, and `dbg!` puts a bracket.
            for before in [" ", "["] {
                let real = format!("{before}{}/src/", step.folder());
                message = message.replace(&format!("{before}src/"), &real);
                message = message.replace(&format!("{before}src\\"), &real);
            }
        }
        message
    }
}
