//! The copy of the checkout in which everything is measured.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use engine::cargo;
use engine::folder;
use engine::game::Game;
use engine::repo::{Repo, Scratch};

use crate::plan::EditPoint;
use crate::process;

/// The package of the bare macroquad program that the steps are compared with.
pub const BASELINE: &str = "baseline";

/// A copy of the checkout with its own build folder, so that measuring disturbs nobody's work.
pub struct Sandbox {
    pub repo: Repo,
    scratch: Scratch,
}

impl Sandbox {
    pub fn new(original: &Repo) -> Result<Sandbox> {
        let scratch = original.scratch("bench")?;
        // Whatever the user's settings say, the copy and a learner's project each build apart.
        for (folder, target) in [("author", "target"), ("learner", "project/target")] {
            let config = format!("[build]\ntarget-dir = '{target}'\nbuild-dir = '{target}'\n");
            folder::write(&scratch.dir.join(folder).join(".cargo/config.toml"), config)?;
        }
        let root = scratch.dir.join("author/checkout");
        folder::mirror(&original.root, &root)?;
        let sandbox = Sandbox {
            repo: Repo::at(root)?,
            scratch,
        };
        // Downloading is no part of any figure.
        sandbox.time_cargo(&["fetch"])?;
        Ok(sandbox)
    }

    /// A path for a temporary file or folder, outside the copy.
    pub fn temp_path(&self, name: &str) -> PathBuf {
        self.scratch.dir.join(name)
    }

    pub fn target_dir(&self) -> PathBuf {
        self.temp_path("author/target")
    }

    pub fn project_dir(&self) -> PathBuf {
        self.temp_path("learner/project")
    }

    /// Empties the copy's build folder.
    pub fn clean(&self) -> Result<()> {
        self.time_cargo(&["clean"])?;
        Ok(())
    }

    /// A command that will run in the copy.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.repo.root);
        command.env("GRID_GAMES_DATA_DIR", self.temp_path("tool_data"));
        // `cargo course` set the last of these, for the real checkout.
        for name in [
            "CARGO_TARGET_DIR",
            "CARGO_BUILD_TARGET_DIR",
            "CARGO_BUILD_BUILD_DIR",
            "INSTA_WORKSPACE_ROOT",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn cargo(&self) -> Command {
        self.command(cargo::command(&self.repo.root).get_program())
    }

    /// Runs Cargo, and returns how many seconds it took.
    pub fn time_cargo(&self, args: &[&str]) -> Result<f64> {
        process::time(self.cargo().args(args))
    }

    /// Builds a package, and returns how many seconds it took.
    pub fn time_build(&self, package: &str) -> Result<f64> {
        self.time_cargo(&["build", "--package", package])
    }

    /// Builds a package, and returns its executable.
    pub fn build(&self, package: &str, profile: &str) -> Result<PathBuf> {
        let args = ["build", "--package", package, "--profile", profile];
        let build = cargo::build(self.cargo().args(args))?;
        Ok(build.program()?.to_owned())
    }

    /// Builds a game's last step, and returns its executable.
    pub fn build_game(&self, game: Game, profile: &str) -> Result<PathBuf> {
        self.build(&game.last_step().name(), profile)
    }

    /// Rewrites a file of the copy, with `code` inserted. This replaces any earlier insertion.
    pub fn edit(&self, point: &EditPoint, code: &str) -> Result<()> {
        folder::write(&self.repo.path(&point.path()), point.insert(code))
    }

    /// Undoes [`edit`](Self::edit).
    pub fn restore(&self, point: &EditPoint) -> Result<()> {
        self.edit(point, "")
    }

    /// Writes a scene file, in place of the last one, and returns its path.
    pub fn write_scene(&self, text: &str) -> Result<PathBuf> {
        let path = self.temp_path("bench.scene");
        folder::write(&path, text)?;
        Ok(path)
    }
}
