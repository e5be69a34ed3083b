//! Builds checkpoints one after another in the same place, so that each build is incremental.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use engine::cargo::Compilation;
use engine::checkpoint::chapter::Chapter;
use engine::checkpoint::claim::Sight;
use engine::checkpoint::record::Warning;
use engine::diagnostic::Diagnostic;
use engine::folder::{self, Files};

use crate::run;
use crate::workbench::Workbench;

pub struct Program {
    /// In a folder of its own, beside its files.
    pub path: PathBuf,
    pub warnings: Vec<Warning>,
    /// For each test that this checkpoint or the next claims, its failure if it fails.
    pub tests: BTreeMap<String, Option<String>>,
}

/// By the checkpoint's number, or else why it did not build. Number 0 is the step before.
pub type Programs = BTreeMap<usize, Result<Program, String>>;

pub fn all(
    bench: &Workbench,
    chapter: &Chapter,
    numbers: &BTreeSet<usize>,
    dir: &Path,
) -> Programs {
    let build = |&number: &usize| {
        let program = build_one(bench, chapter, number, &dir.join(number.to_string()));
        (number, program.map_err(|error| format!("{error:#}")))
    };
    numbers.iter().map(build).collect()
}

/// The program at a checkpoint, or before the first.
pub fn files(chapter: &Chapter, number: usize) -> &Files {
    match number {
        0 => &chapter.before,
        _ => &chapter.checkpoints[number - 1].files,
    }
}

fn build_one(bench: &Workbench, chapter: &Chapter, number: usize, dir: &Path) -> Result<Program> {
    let files = files(chapter, number);
    let build = bench.build(chapter.step, files, &["build"])?;
    let built = compiled(&build, chapter, number, files)?;
    for (file, bytes) in files {
        folder::write(&dir.join(file), bytes)?;
    }
    let path = dir.join(built.file_name().context("a program has a name")?);
    // A link is never open for writing, as a copy may be just when another thread starts a process.
    if std::fs::hard_link(built, &path).is_err() {
        std::fs::copy(built, &path)?;
    }

    let mut tests = BTreeMap::new();
    let this_and_next = number..=number + 1;
    let checkpoints = chapter.checkpoints.iter();
    for checkpoint in checkpoints.filter(|it| this_and_next.contains(&it.number)) {
        if let Sight::Test(name) = &checkpoint.claim.sight {
            let failure = test(bench, chapter, number, files, name).err();
            tests.insert(name.clone(), failure.map(|error| format!("{error:#}")));
        }
    }
    let warning = |diagnostic: &Diagnostic| {
        Some(Warning {
            lint: diagnostic.code.clone().unwrap_or_default(),
            file: source(diagnostic, files)?.0.clone(),
            text: diagnostic.summary.clone(),
        })
    };
    Ok(Program {
        path,
        warnings: build.diagnostics.iter().filter_map(warning).collect(),
        tests,
    })
}

/// The file of the program that a message is about, and the line.
fn source<'a>(diagnostic: &Diagnostic, files: &'a Files) -> Option<(&'a String, usize)> {
    let (path, line) = diagnostic.place.as_ref()?;
    let is_ours = |file: &&String| Path::new(path).is_relative() && Path::new(path).ends_with(file);
    Some((files.keys().find(is_ours)?, *line))
}

/// The program, or the first error with the directive that had the reader type its line.
fn compiled<'a>(
    build: &'a Compilation,
    chapter: &Chapter,
    number: usize,
    files: &Files,
) -> Result<&'a Path> {
    let Some(error) = build.diagnostics.iter().find(|it| it.is_error()) else {
        return build.program();
    };
    let typed_at = source(error, files).and_then(|(path, line)| {
        let text = str::from_utf8(&files[path]).ok()?.lines().nth(line - 1)?;
        let mut listings = chapter.listings().rev();
        let (entry, _) = listings.find(|(_, listing)| {
            let mut edits = listing.edits.iter().filter(|edit| edit.path == *path);
            listing.checkpoint <= number && edits.any(|edit| edit.added().any(|it| it == text))
        })?;
        Some(format!(", at a line that {} shows", entry.place()))
    });
    bail!(
        "it does not compile{}:\n{}",
        typed_at.unwrap_or_default(),
        error.text
    )
}

/// Fails unless there are tests with `name` in theirs, and they all pass.
fn test(
    bench: &Workbench,
    chapter: &Chapter,
    number: usize,
    files: &Files,
    name: &str,
) -> Result<()> {
    let build = bench.build(chapter.step, files, &["test", "--bins", "--no-run"])?;
    let program = compiled(&build, chapter, number, files)?;
    let package = bench.package_dir(chapter.step);
    let list = run::tests(program, &package, &[name, "--list", "--format=terse"])?;
    ensure!(!list.stdout.trim().is_empty(), "there is no test `{name}`");
    let output = run::tests(program, &package, &[name, "--include-ignored"])?;
    ensure!(
        output.succeeded(),
        "`{name}` fails:\n{}",
        output.stdout.trim()
    );
    Ok(())
}
