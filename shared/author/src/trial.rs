//! Trying a stored edit: building it, running it, and holding it to what the book says.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::experiment::{Expect, Experiment};
use crate::shot;
use crate::workbench::Workbench;
use checker::process::{self, Ending, Limits, Outcome};
use course::cargo::Build;
use course::repo::Repo;

/// An edited step that has worked for this long on a scene is taken to be stuck.
pub const HANG: Limits = Limits::seconds(2);
/// For a run that is meant to end.
const GENEROUS: Limits = Limits::seconds(20);
/// The most compiler messages that a result holds.
const MESSAGES: usize = 3;

pub struct Trial<'a> {
    pub repo: &'a Repo,
    pub bench: &'a Workbench<'a>,
    pub experiment: &'a Experiment,
    /// Whether to store what happens, or only to check it.
    pub write: bool,
}

impl Trial<'_> {
    /// Fails unless the edit does what is expected. Returns the result, if that was stored anew.
    pub fn run(&self) -> Result<Option<String>> {
        let Experiment { step, expect, .. } = self.experiment;
        let files = self.experiment.apply(self.repo)?;
        let task: &[&str] = match expect {
            Expect::Fails(_) => &["test", "--no-run"],
            _ => &["build"],
        };
        let build = self.bench.build(*step, &files, task)?;
        let (result, unedited) = match expect {
            Expect::Error(words) => (Some(messages(&build, true, words)?), None),
            Expect::Warning(words) => {
                build.program()?;
                (Some(messages(&build, false, words)?), None)
            }
            Expect::Panic(words) => (Some(self.panic(build.program()?, words)?), None),
            Expect::Logs(words) => (Some(self.logged(build.program()?, words)?), None),
            Expect::Fails(test) => (Some(self.failing_test(&build, test)?), None),
            Expect::Hang => self.hang(build.program()?).map(|()| (None, None))?,
            Expect::Builds => build.program().map(|_| (None, None))?,
            Expect::Picture => return self.pictures(build.program()?),
            Expect::Output | Expect::Same => {
                let (edited, unedited) = (self.printed(build.program()?)?, self.unedited()?);
                match (expect, edited == unedited) {
                    (Expect::Output, true) => bail!("it prints just what the unedited step does"),
                    (Expect::Same, false) => bail!("it prints\n{edited}\nand not\n{unedited}"),
                    (_, same) => (Some(edited), (!same).then_some(unedited)),
                }
            }
        };
        self.keep_fresh(result, unedited)
    }

    fn keep_fresh(
        &self,
        result: Option<String>,
        unedited: Option<String>,
    ) -> Result<Option<String>> {
        let stored = self.experiment;
        if (&result, &unedited) == (&stored.result, &stored.unedited) {
            return Ok(None);
        }
        if self.write {
            stored.store(self.repo, result.as_deref(), unedited.as_deref())?;
            return Ok(Some(result.unwrap_or_default()));
        }
        // Rust's wording changes from one version to the next, so a stored message need only say
        // what is expected, about the right place.
        if let Expect::Error(words)
        | Expect::Warning(words)
        | Expect::Panic(words)
        | Expect::Fails(words) = &stored.expect
            && let (Some(new), Some(old)) = (&result, &stored.result)
            && old.contains(words)
            && place(new) == place(old)
        {
            return Ok(None);
        }
        bail!(
            "the stored result is stale or missing. It is now:\n{}",
            result.unwrap_or_default()
        )
    }

    fn scene(&self) -> &str {
        self.experiment
            .scene
            .as_ref()
            .map_or("", |scene| &scene.text)
    }

    fn replay(&self, program: &Path, limits: Limits) -> Result<Outcome> {
        let mut command = Command::new(program);
        command.args(["--replay", "-"]).env_remove("RUST_BACKTRACE");
        process::run(&mut command, self.scene(), limits)
    }

    fn printed(&self, program: &Path) -> Result<String> {
        let outcome = self.replay(program, GENEROUS)?;
        ensure!(
            outcome.succeeded(),
            "the scene failed: {}",
            outcome.complaint()
        );
        Ok(outcome.stdout.trim_end().to_owned())
    }

    /// What the step prints without the edit. If even that fails, the edit is not to blame.
    fn unedited(&self) -> Result<String> {
        let program = self.experiment.step.build(self.repo)?;
        self.printed(&program).context("even without the edit")
    }

    fn panic(&self, program: &Path, words: &str) -> Result<String> {
        self.unedited()?;
        let outcome = self.replay(program, GENEROUS)?;
        ensure!(
            !outcome.succeeded(),
            "it does not panic, but prints\n{}",
            outcome.stdout
        );
        let is_panic = ["panicked", "overflowed its stack"]
            .iter()
            .any(|s| outcome.stderr.contains(s));
        ensure!(
            is_panic && outcome.stderr.contains(words),
            "no panic says `{words}`: {}",
            outcome.complaint()
        );
        Ok(self.tidy(&outcome.stderr))
    }

    /// What `dbg!` and `eprintln!` write, in a run that ends well.
    fn logged(&self, program: &Path, words: &str) -> Result<String> {
        let outcome = self.replay(program, GENEROUS)?;
        ensure!(
            outcome.succeeded(),
            "the scene failed: {}",
            outcome.complaint()
        );
        ensure!(
            outcome.stderr.contains(words),
            "it does not log `{words}`, but\n{}",
            outcome.stderr
        );
        Ok(self.tidy(&outcome.stderr))
    }

    fn hang(&self, program: &Path) -> Result<()> {
        self.unedited()?;
        let outcome = self.replay(program, HANG)?;
        ensure!(
            !outcome.succeeded(),
            "it ends, and prints\n{}",
            outcome.stdout
        );
        ensure!(
            !matches!(outcome.ending, Ending::Exited(_)),
            "no hang: {}",
            outcome.complaint()
        );
        Ok(())
    }

    fn failing_test(&self, build: &Build, test: &str) -> Result<String> {
        build.program()?;
        for program in &build.tests {
            let dir = self.bench.package_dir(self.experiment.step);
            let mut command = Command::new(program);
            command
                .args([test, "--color=never"])
                .current_dir(&dir)
                .env_remove("RUST_BACKTRACE");
            command
                .env("CARGO_MANIFEST_DIR", &dir)
                .env("INSTA_UPDATE", "no");
            command.env("INSTA_WORKSPACE_ROOT", dir.parent().unwrap_or(&dir));
            let outcome = process::run(&mut command, "", GENEROUS)?;
            if let Some(report) = outcome.stdout.split("\nfailures:\n").nth(1) {
                return Ok(self.tidy(report));
            }
        }
        bail!("no test called `{test}` fails")
    }

    fn pictures(&self, program: &Path) -> Result<Option<String>> {
        let shoot = |program| {
            self.experiment
                .framing
                .shoot(program, self.scene(), self.bench.dir())
        };
        let original = self.experiment.step.build(self.repo)?;
        let (edited, unedited) = (shoot(program)?, shoot(&original)?);
        ensure!(
            edited.difference(&unedited).is_some(),
            "it looks just like the unedited step"
        );
        let mut written = Vec::new();
        for (picture, path) in [edited, unedited].iter().zip(self.experiment.pictures()) {
            if shot::keep_fresh(picture, &self.repo.path(&path), self.write)
                .context(path.clone())?
            {
                written.push(path);
            }
        }
        Ok((!written.is_empty()).then(|| written.join("\n")))
    }

    /// Takes out what differs from run to run: the copy's path, and the number of the thread.
    fn tidy(&self, message: &str) -> String {
        let message = self
            .bench
            .as_if_in_place(self.experiment.step, message.trim());
        let lines = message.lines().map(|line| {
            let numbered = line
                .split_once("' (")
                .filter(|_| line.starts_with("thread '"));
            match numbered.and_then(|(name, rest)| Some((name, rest.split_once(')')?.1))) {
                Some((name, rest)) => format!("{name}'{rest}"),
                None => line.trim_end().to_owned(),
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// The first few errors, or warnings, that have these words.
fn messages(build: &Build, errors: bool, words: &str) -> Result<String> {
    let kind = if errors { "error" } else { "warning" };
    let all = build
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error == errors);
    let all: Vec<&str> = all.map(|diagnostic| diagnostic.text.as_str()).collect();
    ensure!(!all.is_empty(), "it compiles with no {kind}");
    let matching: Vec<&str> = all
        .iter()
        .copied()
        .filter(|text| text.contains(words))
        .take(MESSAGES)
        .collect();
    ensure!(
        !matching.is_empty(),
        "no {kind} says `{words}`. The first is:\n{}",
        all[0]
    );
    Ok(matching
        .join("\n\n")
        .lines()
        .map(shorten_library_path)
        .collect::<Vec<_>>()
        .join("\n"))
}

/// A note about Rust's own library or a dependency names a folder on whichever machine compiled it.
fn shorten_library_path(line: &str) -> String {
    let Some((margin, path)) = line.split_once("--> ").or_else(|| line.split_once("::: ")) else {
        return line.to_owned();
    };
    let arrow = &line[margin.len()..margin.len() + 4];
    let path = path.replace('\\', "/");
    let in_registry = path
        .split_once("/registry/src/")
        .and_then(|(_, rest)| rest.split_once('/'));
    match (in_registry, path.split_once("/library/")) {
        (Some((_, rest)), _) => format!("{margin}{arrow}…/{rest}"),
        (_, Some((_, rest))) => format!("{margin}{arrow}…/library/{rest}"),
        _ => line.to_owned(),
    }
}

/// The first `file.rs:line:column` in a message, unless that is outside our own code.
fn place(message: &str) -> Option<&str> {
    let first = message
        .split_whitespace()
        .find(|word| word.contains(".rs:"))?;
    ["steps/", "src/", "tests/"]
        .iter()
        .any(|start| first.starts_with(start))
        .then_some(first)
}
