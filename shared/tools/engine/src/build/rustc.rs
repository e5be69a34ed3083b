//! Builds a submission's `src` against the checkout's own kit and dependencies.
//!
//! It calls `rustc` and not Cargo. So no manifest or build script of the student's is ever read,
//! several can be built at once, and the compiler is one process that limits can stop.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::invoke::{Compiled, Crate, Kind, lint};
use super::libraries::Libraries;
use super::seal::{self, Route, Seal};
use super::{Build, Builder, TempFolder, TestBuild, add_escapes, has_a_test};
use crate::diagnostic::Diagnostic;
use crate::folder::{self, Files};
use crate::game::Game;
use crate::project::scaffold;
use crate::repo::Repo;
use crate::step::Step;

/// The name of the crate that is compiled with `--test`.
const TESTS: &str = "tests";

/// Why a file may not be written when there is nothing wrong with the disk.
const BAD_NAME: [ErrorKind; 4] = [
    ErrorKind::InvalidFilename,
    ErrorKind::AlreadyExists,
    ErrorKind::IsADirectory,
    ErrorKind::NotADirectory,
];
/// Compiles wherever anything does, and leaves a program as large as a game's.
const SELF_TEST: &str = "fn main() { std::hint::black_box(&[1_u8; 1 << 24]); }";

/// What is needed to build any work on one game.
pub struct Compiler {
    seal: Option<&'static Seal>,
    libraries: Libraries,
    /// What `start` calls the package, and so its library if it has one.
    package: String,
    our_assets: Files,
    scratch: PathBuf,
}

pub struct RustcBuilder<'a> {
    pub compiler: &'a Compiler,
    /// `src/…`, and any `assets/…` to lay over ours.
    pub work: &'a Files,
}

impl Builder for RustcBuilder<'_> {
    fn build(&self) -> Result<Build> {
        self.compiler.build(self.work)
    }

    fn build_tests(&self) -> Result<Option<TestBuild>> {
        let has_tests = self
            .work
            .iter()
            .any(|(path, bytes)| has_a_test(path, bytes));
        // As WebAssembly, only the tests of a single file can be run.
        if !has_tests
            || self
                .compiler
                .seal
                .is_some_and(|seal| seal.route == Route::Wasm)
        {
            return Ok(None);
        }
        let build = self.compiler.build_as(Goal::Tests, self.work)?;
        // Their tests may use a crate from their own manifest. That is no fault of theirs.
        if build
            .diagnostics
            .iter()
            .any(|it| unresolved_name(it).is_some())
        {
            return Ok(None);
        }
        let dir = build.program.as_ref().and_then(|it| it.path().parent());
        Ok(Some(TestBuild {
            dir: dir.map(Path::to_owned).unwrap_or_default(),
            programs: build.program.into_iter().collect(),
            diagnostics: build.diagnostics,
            escapes: build.escapes,
        }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Game,
    Tests,
}

impl Compiled {
    /// A full disk or a missing linker gives errors that point at no line.
    fn may_be_the_machines_fault(&self) -> bool {
        let mut diagnostics = self.diagnostics.iter();
        self.file.is_none()
            && self.escapes.is_empty()
            && !diagnostics.any(|it| it.is_error() && it.place.is_some())
    }

    /// The names that begin a path, and that are neither a module nor a crate.
    fn unresolved_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self
            .diagnostics
            .iter()
            .filter_map(unresolved_name)
            .collect();
        names.dedup();
        names
    }
}

impl Compiler {
    /// Seals all that it builds, and fails if this computer cannot do that. It has Cargo build a
    /// game's dependencies, if it has not already. With no game, it is for the starter game.
    pub fn new(repo: &Repo, game: impl Into<Option<Game>>) -> Result<Compiler> {
        let game = game.into();
        let seal = Seal::get(repo)?;
        let libraries = Libraries::build(repo, game, Some(seal.route))?;
        Ok(Compiler {
            seal: Some(seal),
            ..Compiler::with(repo, game, libraries)?
        })
    }

    /// Like [`new`](Self::new), for the user's own code or ours.
    pub fn unsealed(repo: &Repo, game: impl Into<Option<Game>>) -> Result<Compiler> {
        let game = game.into();
        Compiler::with(repo, game, Libraries::build(repo, game, None)?)
    }

    /// Builds a learner's own code, unsealed, against the libraries of another build.
    pub fn reusing(repo: &Repo, step: Step, build: &Build) -> Result<Compiler> {
        let libraries = Libraries::of_build(repo, step, &build.compilation)?;
        Compiler::with(repo, step.game, libraries)
    }

    fn with(repo: &Repo, game: Option<Game>, libraries: Libraries) -> Result<Compiler> {
        Ok(Compiler {
            seal: None,
            libraries,
            package: scaffold::package_name(game),
            our_assets: scaffold::assets(repo, game)?,
            scratch: repo.target()?.join("course").join("marking"),
        })
    }

    pub fn build(&self, work: &Files) -> Result<Build> {
        self.build_as(Goal::Game, work)
    }

    /// Clippy's advice on a program and its tests. An `Err` means that Clippy could not be run.
    pub fn lint(&self, work: &Files) -> Result<Vec<Diagnostic>> {
        let temporary = TempFolder::new(&self.scratch)?;
        folder::write_all(&temporary.0, work)?;
        lint(&temporary.0, "src/main.rs", &self.libraries.flags())
    }

    fn build_as(&self, goal: Goal, work: &Files) -> Result<Build> {
        let temporary = TempFolder::new(&self.scratch)?;
        let dir = &temporary.0;
        let mut files = self.our_assets.clone();
        files.extend(work.clone());
        if let Err(why) = folder::write_all(dir, &files) {
            let kind = why.root_cause().downcast_ref().map(io::Error::kind);
            if !kind.is_some_and(|kind| BAD_NAME.contains(&kind)) {
                return Err(why);
            }
            return Ok(Build {
                diagnostics: vec![Diagnostic::error(format!("{why:#}"))],
                ..Build::default()
            });
        }
        let mut compiled = self.compile_crates(goal, dir, &files)?;
        if compiled.may_be_the_machines_fault() {
            self.test_the_machine()?;
            compiled = self.compile_crates(goal, dir, &files)?;
        }
        if compiled.may_be_the_machines_fault() {
            self.test_the_machine()?;
        }
        if compiled.file.is_none() {
            self.libraries.ensure_unchanged()?;
        }
        Ok(Build {
            program: compiled.file.map(|file| temporary.into_program(file)),
            diagnostics: compiled.diagnostics,
            escapes: compiled.escapes,
            ..Build::default()
        })
    }

    fn test_the_machine(&self) -> Result<()> {
        let temporary = TempFolder::new(&self.scratch)?;
        let dir = &temporary.0;
        folder::write(&dir.join("self_test.rs"), SELF_TEST)?;
        let compiled = self.rustc(dir, "self_test.rs", "self_test", &self.libraries)?;
        if compiled.file.is_none() {
            bail!(
                "this computer cannot build even a program that is known to be correct. Is the \
                 disk that holds {} full? The compiler says:\n{}",
                self.scratch.display(),
                compiled.diagnostics[0].text
            );
        }
        Ok(())
    }

    /// Compiles their assets if those are not ours, their library if they have one, and the game.
    fn compile_crates(&self, goal: Goal, dir: &Path, files: &Files) -> Result<Compiled> {
        let mut libraries = self.libraries.clone();
        let mut escapes = Vec::new();
        let mut assets = self.our_assets.iter();
        if assets.any(|(path, ours)| files[path] != *ours && path != "assets/Cargo.toml")
            && libraries.named.remove("assets").is_some()
        {
            let compiled = self.rustc(dir, "assets/src/lib.rs", "assets", &libraries)?;
            let Some(library) = compiled.file else {
                return Ok(compiled);
            };
            libraries.named.insert("assets".into(), vec![library]);
            escapes = compiled.escapes;
        }
        let mut compiled = self.compile_src(goal, dir, files, &libraries)?;
        add_escapes(&mut compiled.escapes, &escapes);
        Ok(compiled)
    }

    fn compile_src(
        &self,
        goal: Goal,
        dir: &Path,
        files: &Files,
        libraries: &Libraries,
    ) -> Result<Compiled> {
        let has_library = files.contains_key("src/lib.rs");
        if goal == Goal::Tests {
            let root = if has_library {
                "src/lib.rs"
            } else {
                "src/main.rs"
            };
            return self.rustc(dir, root, TESTS, libraries);
        } else if !has_library {
            return self.rustc(dir, "src/main.rs", "game", libraries);
        }
        let library = self.rustc(dir, "src/lib.rs", &self.package, libraries)?;
        let Some(file) = library.file else {
            return Ok(library);
        };
        let mut game = self.compile_main(dir, &file, libraries)?;
        game.diagnostics.extend(library.diagnostics);
        add_escapes(&mut game.escapes, &library.escapes);
        Ok(game)
    }

    /// Compiles a `main.rs` that uses the package's own library.
    fn compile_main(&self, dir: &Path, library: &Path, libraries: &Libraries) -> Result<Compiled> {
        let with_library_as = |name: &str| {
            let mut libraries = libraries.clone();
            libraries
                .named
                .insert(name.into(), vec![library.to_owned()]);
            self.rustc(dir, "src/main.rs", "game", &libraries)
        };
        // A renamed package's name is in a manifest that may not have been handed in. It is also
        // the name that `main.rs` uses and the compiler cannot find.
        let first_try = with_library_as(&self.package)?;
        let mut better_try = None;
        for name in first_try.unresolved_names().into_iter().take(3) {
            let compiled = with_library_as(name)?;
            if compiled.file.is_some() {
                return Ok(compiled);
            }
            if !compiled.unresolved_names().contains(&name) {
                better_try = Some(compiled);
            }
        }
        Ok(better_try.unwrap_or(first_try))
    }

    fn rustc(&self, dir: &Path, root: &str, name: &str, libraries: &Libraries) -> Result<Compiled> {
        let kind = match name {
            TESTS => Kind::Tests,
            _ if root.ends_with("lib.rs") => Kind::Library,
            _ => Kind::Program,
        };
        let mut flags = libraries.flags();
        flags.push("-Ldependency=.".into());
        let krate = Crate {
            flags: &flags,
            libraries: &libraries.files,
            variables: &[
                ("CARGO_MANIFEST_DIR", dir.as_os_str()),
                ("CARGO_PKG_NAME", self.package.as_ref()),
                ("CARGO_PKG_VERSION", env!("CARGO_PKG_VERSION").as_ref()),
            ],
            ..Crate::new(dir, root, name, kind)
        };
        seal::compile(self.seal, &krate)
    }
}

/// The name that an error about an import, a path or an `extern crate` points at.
pub fn unresolved_name(error: &Diagnostic) -> Option<&str> {
    if !["E0432", "E0433", "E0463"].contains(&error.code.as_deref()?) {
        return None;
    }
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '_';
    let mut words = error.source.split(is_separator);
    words.find(|word| !["", "extern", "crate"].contains(word))
}
