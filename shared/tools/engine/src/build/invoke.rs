//! Runs `rustc` or Clippy directly, within limits, and reads what it says.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};
use checker::process::{self, Ending, Limits};

use crate::diagnostic::{self, Diagnostic, Level};

pub const LIMITS: Limits = Limits {
    time: Duration::from_secs(if cfg!(target_os = "linux") { 20 } else { 120 }),
    memory: 2 << 30,
    sleep_factor: 6,
    ..Limits::seconds(0)
};
/// A whole class's diagnostics are in memory together, so each student's are cut to these sizes.
const MAX_DIAGNOSTICS: usize = 20;
const MAX_DIAGNOSTIC_LENGTH: usize = 4000;

const STOPPED: &str = "the compiler was stopped";

/// These reject plain code that the steps have too. The top `Cargo.toml` allows the same ones.
const PLAIN_CODE_LINTS: [&str; 3] = [
    "needless_range_loop",
    "manual_find",
    "manual_range_contains",
];

pub(super) const FLAGS: [&str; 2] = ["--edition=2024", "--error-format=json"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Library,
    Program,
    /// A program that runs the crate's `#[test]` functions.
    Tests,
}

/// One crate to compile, in a folder that holds only the work.
pub(crate) struct Crate<'a> {
    pub dir: &'a Path,
    /// Its first file, within `dir`.
    pub root: &'a str,
    pub name: &'a str,
    pub kind: Kind,
    pub flags: &'a [String],
    /// What the compiler needs to read outside `dir`, for those flags.
    pub libraries: &'a [PathBuf],
    /// What `env!` is meant to see.
    pub variables: &'a [(&'a str, &'a OsStr)],
}

/// The result of compiling one crate.
#[derive(Default)]
pub(crate) struct Compiled {
    /// There is none if it does not compile.
    pub file: Option<PathBuf>,
    /// Errors come first.
    pub diagnostics: Vec<Diagnostic>,
    /// As [`Build::escapes`](super::Build::escapes) has them.
    pub escapes: Vec<String>,
}

impl<'a> Crate<'a> {
    pub fn new(dir: &'a Path, root: &'a str, name: &'a str, kind: Kind) -> Crate<'a> {
        Crate {
            dir,
            root,
            name,
            kind,
            flags: &[],
            libraries: &[],
            variables: &[],
        }
    }

    pub(super) fn compile_unsealed(&self) -> Result<Compiled> {
        self.compile_with(Command::new(rustc()).arg("-Dunsafe_code"), self.file())
    }

    pub(super) fn file(&self) -> PathBuf {
        let name = self.name;
        self.dir.join(match self.kind {
            Kind::Library => format!("lib{name}.rlib"),
            Kind::Program | Kind::Tests => format!("{name}{}", std::env::consts::EXE_SUFFIX),
        })
    }

    pub(super) fn compile_with(&self, rustc: &mut Command, file: PathBuf) -> Result<Compiled> {
        rustc
            .current_dir(self.dir)
            .envs(self.variables.iter().copied());
        rustc.args(FLAGS).arg("-Cstrip=debuginfo").args(self.flags);
        rustc.args([self.root, "--crate-name", self.name]);
        rustc.arg("-o").arg(&file).arg(match self.kind {
            Kind::Library => "--crate-type=rlib",
            Kind::Program => "--crate-type=bin",
            Kind::Tests => "--test",
        });
        let (has_compiled, diagnostics) = run(rustc)?;
        Ok(Compiled {
            file: has_compiled.then_some(file),
            diagnostics,
            escapes: Vec::new(),
        })
    }
}

pub(super) fn rustc() -> PathBuf {
    std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// Whether this is the error that [`run`] adds when the compiler passes one of its limits.
pub(super) fn is_about_a_limit(error: &Diagnostic) -> bool {
    error.place.is_none() && error.summary.starts_with(STOPPED) && !error.summary.contains('\n')
}

/// Whether it succeeded, and its diagnostics, with the errors first.
pub(super) fn run(rustc: &mut Command) -> Result<(bool, Vec<Diagnostic>)> {
    let output = process::run(rustc, "", LIMITS)?;
    let mut diagnostics = read_diagnostics(&output.stderr);
    let was_stopped = matches!(output.ending, Ending::OutOfTime | Ending::OutOfMemory);
    let has_error = diagnostic::first_error(&diagnostics).is_some();
    if was_stopped || (!output.succeeded() && !has_error) {
        let why = output.describe_failure();
        let error = Diagnostic::error(format!("{STOPPED}, as {why}"));
        diagnostics.insert(0, error);
    }
    Ok((output.succeeded(), diagnostics))
}

/// Clippy's advice on the crate whose `root` file is in `dir`, and on its tests.
pub fn lint(dir: &Path, root: &str, flags: &[String]) -> Result<Vec<Diagnostic>> {
    let mut clippy = Command::new("clippy-driver");
    clippy.current_dir(dir).args(FLAGS).args(flags);
    clippy.args([root, "--test", "--emit=metadata"]);
    clippy.args(PLAIN_CODE_LINTS.map(|lint| format!("--allow=clippy::{lint}")));
    let output = process::run(&mut clippy, "", LIMITS)?;
    let mut diagnostics = read_diagnostics(&output.stderr);
    if !output.succeeded() && diagnostics.is_empty() {
        bail!("{}", output.describe_failure());
    }
    diagnostics.retain(|it| {
        it.code
            .as_ref()
            .is_some_and(|it| it.starts_with("clippy::"))
    });
    Ok(diagnostics)
}

fn read_diagnostics(stderr: &str) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = stderr.lines().flat_map(serde_json::from_str).collect();
    // The closing count of the warnings is itself a warning, with no place.
    diagnostics.retain(|it| it.is_error() || (it.level == Level::Warning && it.place.is_some()));
    diagnostics.sort_by_key(|it| !it.is_error());
    diagnostics.truncate(MAX_DIAGNOSTICS);
    for diagnostic in &mut diagnostics {
        for text in [
            &mut diagnostic.text,
            &mut diagnostic.summary,
            &mut diagnostic.source,
        ] {
            *text = text.chars().take(MAX_DIAGNOSTIC_LENGTH).collect();
        }
    }
    diagnostics
}
