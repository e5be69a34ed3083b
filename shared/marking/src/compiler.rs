//! Building someone's `src` against the checkout's own kit and dependencies.
//!
//! It calls `rustc` and not Cargo. So no manifest or build script of theirs is ever read, several
//! can be built at once, and the compiler is one process that limits can stop.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

use checker::process::{self, Ending, Limits};
use course::assignment::project;
use course::cargo;
use course::game::Game;
use course::repo::Repo;
use course::step::Files;

pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(if cfg!(target_os = "linux") { 20 } else { 120 }),
    memory: 2 << 30,
    patience: 6,
    ..Limits::seconds(0)
};

pub struct Compiler {
    /// The built library for each name that a step may use.
    libraries: BTreeMap<String, PathBuf>,
    /// Where those find their own dependencies, as `-L` takes them.
    search: Vec<String>,
    our_assets: Files,
    work: PathBuf,
}

/// A folder under `target` that goes when this is dropped.
pub struct Built {
    dir: PathBuf,
    /// The program, or the first error.
    pub program: Result<PathBuf, String>,
}

impl Drop for Built {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.dir);
    }
}

impl Compiler {
    /// Has Cargo build a game's dependencies, if it has not already.
    pub fn new(repo: &Repo, game: Game) -> Result<Compiler> {
        let (last, lines) = project::game_dependencies(repo, game)?;
        let mut build = cargo::command(&repo.root);
        build.args([
            "build",
            "--quiet",
            "--message-format=json",
            "--package",
            &last.name(),
        ]);
        // The step itself may be in mid-experiment. Only what it depends on matters here.
        let output = build
            .stdin(Stdio::null())
            .output()
            .context("cannot start cargo")?;

        let (mut built, mut search) = (BTreeMap::new(), Vec::new());
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let json: Value = serde_json::from_str(line).unwrap_or_default();
            let texts = |key: &str| {
                json[key]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .flat_map(Value::as_str)
            };
            search.extend(texts("linked_paths").map(str::to_owned));
            for file in texts("filenames")
                .filter(|file| file.ends_with(".rlib"))
                .map(Path::new)
            {
                let name = json["target"]["name"].as_str().unwrap_or_default();
                built.insert(
                    name.trim_start_matches("grid_games_").to_owned(),
                    file.to_owned(),
                );
                search.extend(
                    file.parent()
                        .map(|dir| format!("dependency={}", dir.display())),
                );
            }
        }
        search.sort();
        search.dedup();
        let mut libraries = BTreeMap::new();
        for line in lines {
            let name = line
                .split(['.', ' ', '='])
                .next()
                .unwrap_or_default()
                .replace('-', "_");
            let library = built.remove(&name).with_context(|| {
                let said = String::from_utf8_lossy(&output.stderr);
                format!(
                    "cannot build `{name}`, which the steps need:\n{}",
                    said.trim_end()
                )
            })?;
            libraries.insert(name, library);
        }
        Ok(Compiler {
            libraries,
            search,
            our_assets: project::assets(repo, game)?,
            work: repo.target()?.join("course").join("marking"),
        })
    }

    /// Builds a copy of `src/…`, with any `assets/…` laid over ours.
    pub fn build(&self, work: &Files) -> Result<Built> {
        static BUILDS: AtomicUsize = AtomicUsize::new(0);
        let number = BUILDS.fetch_add(1, Ordering::Relaxed);
        let dir = self.work.join(format!("{}-{number}", std::process::id()));
        let mut built = Built {
            program: Err(String::new()),
            dir,
        };
        let mut files = self.our_assets.clone();
        files.extend(work.clone());
        if let Err(why) = project::write_all(&built.dir, &files) {
            // If even ours cannot be written, the fault is the disk's and not one name's.
            project::write_all(&built.dir, &self.our_assets)?;
            built.program = Err(format!("error: {why:#}"));
            return Ok(built);
        }

        let mut libraries = self.libraries.clone();
        if self
            .our_assets
            .iter()
            .any(|(path, ours)| files[path] != *ours && path != "assets/Cargo.toml")
        {
            libraries.remove("assets");
            let library = built.dir.join("libassets.rlib");
            let arguments = [
                "assets/src/lib.rs",
                "--crate-type=rlib",
                "--crate-name=assets",
            ];
            if let Some(error) = self.rustc(&built.dir, &arguments, &libraries, &library)? {
                built.program = Err(error);
                return Ok(built);
            }
            libraries.insert("assets".into(), library);
        }
        let program = built
            .dir
            .join(format!("game{}", std::env::consts::EXE_SUFFIX));
        let arguments = ["src/main.rs", "--crate-type=bin", "--crate-name=game"];
        let error = self.rustc(&built.dir, &arguments, &libraries, &program)?;
        built.program = error.map_or(Ok(program), Err);
        Ok(built)
    }

    /// The first error, if there is one.
    fn rustc(
        &self,
        dir: &Path,
        arguments: &[&str],
        libraries: &BTreeMap<String, PathBuf>,
        output: &Path,
    ) -> Result<Option<String>> {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(dir).args(arguments).arg("-o").arg(output);
        rustc.args([
            "--edition=2024",
            "--color=never",
            "-Awarnings",
            "-Dunsafe_code",
        ]);
        rustc.args(["-Cstrip=debuginfo", "-L", "dependency=."]);
        for place in &self.search {
            rustc.args(["-L", place]);
        }
        for (name, library) in libraries {
            rustc.arg(format!("--extern={name}={}", library.display()));
        }
        rustc
            .env("CARGO_MANIFEST_DIR", dir)
            .env("CARGO_PKG_NAME", "game");
        let outcome = process::run(&mut rustc, "", LIMITS)?;
        let first = outcome
            .stderr
            .trim()
            .split("\n\n")
            .next()
            .unwrap_or_default();
        Ok(match outcome.ending {
            _ if outcome.succeeded() => None,
            Ending::Exited(_) | Ending::TooMuchOutput if !first.is_empty() => {
                Some(first.chars().take(4000).collect())
            }
            _ => Some(format!(
                "error: the compiler was stopped, as {}",
                outcome.complaint()
            )),
        })
    }
}
