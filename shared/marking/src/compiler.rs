//! Building someone's `src` against the checkout's own kit and dependencies.
//!
//! It calls `rustc` and not Cargo. So no manifest or build script of theirs is ever read, several
//! can be built at once, and the compiler is one process that limits can stop.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use checker::process::{self, Ending, Limits};
use course::assignment::project;
use course::game::Game;
use course::repo::Repo;
use course::step::Files;

use crate::libraries::Libraries;

pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(if cfg!(target_os = "linux") { 20 } else { 120 }),
    memory: 2 << 30,
    patience: 6,
    ..Limits::seconds(0)
};

/// Why a file may not be written when there is nothing wrong with the disk.
const BAD_NAME: [ErrorKind; 4] = [
    ErrorKind::InvalidFilename,
    ErrorKind::AlreadyExists,
    ErrorKind::IsADirectory,
    ErrorKind::NotADirectory,
];
/// Compiles wherever anything does, and leaves a program as large as a game's.
const SOUND_CODE: &str = "fn main() { std::hint::black_box(&[1_u8; 1 << 24]); }";

pub struct Compiler {
    pub game: Game,
    libraries: Libraries,
    /// What `start` calls the package, and so its library if it has one.
    package: String,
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

/// Why a crate does not compile.
struct Errors {
    /// As the compiler prints it.
    first: String,
    /// The names that begin a path, and that are neither a module nor a crate.
    unresolved: Vec<String>,
    /// Whether one points at a line. A full disk or a missing linker points at none.
    is_in_the_code: bool,
}

impl Compiler {
    /// Has Cargo build a game's dependencies, if it has not already.
    pub fn new(repo: &Repo, game: Game) -> Result<Compiler> {
        Ok(Compiler {
            game,
            libraries: Libraries::build(repo, game)?,
            package: format!("my_{}", game.name()),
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
            let kind = why.root_cause().downcast_ref().map(io::Error::kind);
            if !kind.is_some_and(|kind| BAD_NAME.contains(&kind)) {
                return Err(why);
            }
            built.program = Err(format!("error: {why:#}"));
            return Ok(built);
        }
        let mut program = self.crates(&built.dir, &files)?;
        if program.as_ref().is_err_and(|why| !why.is_in_the_code) {
            self.prove_the_machine(&built.dir)?;
            program = self.crates(&built.dir, &files)?;
            if program.as_ref().is_err_and(|why| !why.is_in_the_code) {
                self.prove_the_machine(&built.dir)?;
            }
        }
        if program.is_err() {
            self.libraries.ensure_unchanged()?;
        }
        built.program = program.map_err(|why| why.first);
        Ok(built)
    }

    fn prove_the_machine(&self, dir: &Path) -> Result<()> {
        course::repo::write(&dir.join("sound.rs"), SOUND_CODE)?;
        match self.rustc(dir, "sound.rs", "sound", &self.libraries)? {
            Ok(program) => Ok(fs::remove_file(program)?),
            Err(why) => anyhow::bail!(
                "this computer cannot build even a program that is known to be sound. Is the disk \
                 that holds {} full? The compiler says:\n{}",
                self.work.display(),
                why.first
            ),
        }
    }

    /// Compiles their assets if those are not ours, their library if they have one, and the game.
    fn crates(&self, dir: &Path, files: &Files) -> Result<Result<PathBuf, Errors>> {
        let mut libraries = self.libraries.clone();
        let mut assets = self.our_assets.iter();
        if assets.any(|(path, ours)| files[path] != *ours && path != "assets/Cargo.toml") {
            libraries.named.remove("assets");
            match self.rustc(dir, "assets/src/lib.rs", "assets", &libraries)? {
                Ok(library) => libraries.named.insert("assets".into(), vec![library]),
                failed => return Ok(failed),
            };
        }
        if !files.contains_key("src/lib.rs") {
            return self.rustc(dir, "src/main.rs", "game", &libraries);
        }
        let library = match self.rustc(dir, "src/lib.rs", &self.package, &libraries)? {
            Ok(library) => library,
            failed => return Ok(failed),
        };
        let calling_it = |name: &str| {
            let mut libraries = libraries.clone();
            libraries.named.insert(name.into(), vec![library.clone()]);
            self.rustc(dir, "src/main.rs", "game", &libraries)
        };
        // A renamed package's name is in a manifest that may not have been handed in. It is also
        // the name that `main.rs` uses and the compiler cannot find.
        let mut errors = match calling_it(&self.package)? {
            Err(errors) => errors,
            program => return Ok(program),
        };
        for name in std::mem::take(&mut errors.unresolved).iter().take(3) {
            match calling_it(name)? {
                Err(others) if others.unresolved.contains(name) => {}
                Err(others) => errors.first = others.first,
                program => return Ok(program),
            }
        }
        Ok(Err(errors))
    }

    /// Compiles one crate, and returns the file that it made.
    fn rustc(
        &self,
        dir: &Path,
        root: &str,
        name: &str,
        libraries: &Libraries,
    ) -> Result<Result<PathBuf, Errors>> {
        let (kind, made) = match root.ends_with("lib.rs") {
            true => ("rlib", format!("lib{name}.rlib")),
            false => ("bin", format!("{name}{}", std::env::consts::EXE_SUFFIX)),
        };
        let made = dir.join(made);
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(dir).arg(root).arg("-o").arg(&made);
        rustc.args(["--crate-type", kind, "--crate-name", name]);
        rustc.args(["--edition=2024", "--error-format=json"]);
        rustc.args(["-Awarnings", "-Dunsafe_code", "-Cstrip=debuginfo"]);
        rustc.args(["-L", "dependency=."]).args(libraries.flags());
        rustc
            .env("CARGO_MANIFEST_DIR", dir)
            .env("CARGO_PKG_NAME", &self.package)
            .env("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION"));
        let outcome = process::run(&mut rustc, "", LIMITS)?;
        if outcome.succeeded() {
            return Ok(Ok(made));
        }
        let messages = outcome.stderr.lines().flat_map(serde_json::from_str);
        let errors: Vec<Value> = messages
            .filter(|message: &Value| message["level"] == "error")
            .collect();
        let first = errors.first().and_then(|error| error["rendered"].as_str());
        let first = match (&outcome.ending, first) {
            (Ending::Exited(_) | Ending::TooMuchOutput, Some(first)) => {
                first.trim_end().chars().take(4000).collect()
            }
            _ => format!(
                "error: the compiler was stopped, as {}",
                outcome.complaint()
            ),
        };
        let mut unresolved: Vec<String> = errors.iter().filter_map(unresolved_name).collect();
        unresolved.dedup();
        let is_in_the_code = errors.iter().any(|error| !error["spans"][0].is_null());
        Ok(Err(Errors {
            first,
            unresolved,
            is_in_the_code,
        }))
    }
}

/// The name that an error about an import, a path or an `extern crate` points at.
fn unresolved_name(error: &Value) -> Option<String> {
    let code = error["code"]["code"].as_str()?;
    let mut spans = error["spans"].as_array()?.iter();
    let line = &spans.find(|span| span["is_primary"] == true)?["text"][0];
    let before = line["highlight_start"].as_u64()?.checked_sub(1)?;
    let rest: String = line["text"].as_str()?.chars().skip(before as _).collect();
    let mut words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let name = words.find(|word| !["", "extern", "crate"].contains(word))?;
    let is_unresolved = ["E0432", "E0433", "E0463"].contains(&code);
    is_unresolved.then(|| name.to_owned())
}
