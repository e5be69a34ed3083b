//! Turns files into a program. There are two ways, behind the [`Builder`] trait: Cargo for a
//! learner's own [`project`], and [`rustc`] alone for work that is being marked. That, and an
//! exercise, [`invoke`] the compiler directly. Marked work is built and run under a [`seal`].
//!
//! Whatever must be changed before Cargo builds it is staged as a [`copy`].

pub mod copy;
pub mod invoke;
mod libraries;
pub mod project;
pub mod rustc;
pub mod seal;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};

use crate::cargo::Compilation;
use crate::diagnostic::{self, Diagnostic};

pub trait Builder {
    /// A compile error is a result. An `Err` means that the computer or the manifest is at fault.
    fn build(&self) -> Result<Build>;

    /// Builds the work's own `#[test]` functions, if it has any.
    fn build_tests(&self) -> Result<Option<TestBuild>>;
}

#[derive(Default)]
pub struct Build {
    /// There is none if the code does not compile.
    pub program: Option<Program>,
    /// The compiler's errors and warnings. For a submission, only the first few are kept.
    pub diagnostics: Vec<Diagnostic>,
    /// Where sealed work tries to reach outside itself, as in "src/game.rs:12 uses std::fs".
    pub escapes: Vec<String>,
    /// What Cargo reported, if it was Cargo that built this. The diagnostics are moved out of it.
    pub compilation: Compilation,
    /// The files that Cargo is known to have read.
    pub inputs: Vec<PathBuf>,
    /// Files of libraries that `compilation` names, and that last as long as this does.
    pub kept: Vec<Program>,
}

#[derive(Default)]
pub struct TestBuild {
    /// Each runs some of the tests. There are none if the tests do not compile.
    pub programs: Vec<Program>,
    pub diagnostics: Vec<Diagnostic>,
    /// As [`Build::escapes`] has them.
    pub escapes: Vec<String>,
    /// The folder to run them in.
    pub dir: PathBuf,
}

/// Adds to a list of escapes those that it lacks.
pub fn add_escapes(escapes: &mut Vec<String>, more: &[String]) {
    for escape in more {
        if !escapes.contains(escape) {
            escapes.push(escape.clone());
        }
    }
}

/// Whether a file is Rust with a test in it. Building the tests takes as long as building the game.
fn has_a_test(path: &str, bytes: &[u8]) -> bool {
    path.ends_with(".rs") && String::from_utf8_lossy(bytes).contains("#[test]")
}

impl Build {
    /// The program, or an error that quotes the compiler.
    pub fn into_program(self) -> Result<Program> {
        match diagnostic::first_error(&self.diagnostics) {
            Some(error) => bail!("it does not compile:\n{}", error.text),
            None => self.program.context("the build made no program"),
        }
    }
}

/// A built game that no later build overwrites. It is deleted when the last clone is dropped.
#[derive(Clone)]
pub struct Program {
    path: PathBuf,
    _folder: Arc<TempFolder>,
}

impl Program {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A folder that is deleted when this is dropped. The tempfile crate would need windows-sys.
pub(crate) struct TempFolder(pub PathBuf);

impl TempFolder {
    pub fn new(parent: &Path) -> Result<TempFolder> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let dir = parent.join(format!("{}-{number}", std::process::id()));
        // A run that was killed may have left a folder of this name.
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir_all(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
        Ok(TempFolder(dir))
    }

    /// Takes charge of a program that is in this folder.
    pub fn into_program(self, path: PathBuf) -> Program {
        Program {
            path,
            _folder: Arc::new(self),
        }
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
