//! Builds and runs a stored edit, and checks that it does what the book says.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use checker::process::{Ending, Limits, Output};
use engine::cargo::Compilation;
use engine::repo::Repo;

use super::{Expect, Experiment, StoredResult};
use crate::workbench::Workbench;
use crate::{run, shot};

/// An edited step that has worked for this long on a scene is taken to be stuck.
pub const HANG_LIMITS: Limits = Limits::seconds(2);
/// The most compiler messages that a result holds.
const MAX_MESSAGES: usize = 3;

pub struct Verifier<'a> {
    pub repo: &'a Repo,
    pub bench: &'a Workbench<'a>,
    pub experiment: &'a Experiment,
    /// Whether to store what happens, or only to check it.
    pub write: bool,
}

impl Verifier<'_> {
    /// Fails unless the edit does what is expected. Returns the result, if that was stored anew.
    pub fn verify(&self) -> Result<Option<String>> {
        let Experiment { step, expect, .. } = self.experiment;
        let files = self.experiment.apply(step.files(self.repo)?)?;
        let task: &[&str] = match expect {
            Expect::Fails(_) => &["test", "--no-run"],
            _ => &["build"],
        };
        let build = self.bench.build(*step, &files, task)?;
        let mut result = StoredResult::default();
        match expect {
            Expect::Error(words) => result.edited = Some(messages(&build, true, words)?),
            Expect::Warning(words) => {
                build.program()?;
                result.edited = Some(messages(&build, false, words)?);
            }
            Expect::Panic(words) => result.edited = Some(self.panic(build.program()?, words)?),
            Expect::Logs(words) => result.edited = Some(self.logged(build.program()?, words)?),
            Expect::Fails(test) => result.edited = Some(self.failing_test(&build, test)?),
            Expect::Hang => self.hang(build.program()?)?,
            Expect::Builds => {
                build.program()?;
            }
            Expect::Picture => return self.pictures(build.program()?),
            Expect::Output | Expect::Same => {
                let edited = self.printed(build.program()?)?;
                let unedited = self.unedited()?;
                if edited == unedited {
                    ensure!(
                        *expect == Expect::Same,
                        "it prints just what the unedited step does"
                    );
                } else {
                    ensure!(
                        *expect == Expect::Output,
                        "it prints\n{edited}\nand not\n{unedited}"
                    );
                    result.unedited = Some(unedited);
                }
                result.edited = Some(edited);
            }
        }
        self.check_or_update(result)
    }

    fn check_or_update(&self, fresh: StoredResult) -> Result<Option<String>> {
        let experiment = self.experiment;
        if fresh == experiment.result {
            return Ok(None);
        }
        if self.write {
            experiment.store(self.repo, &fresh)?;
            return Ok(Some(fresh.edited.unwrap_or_default()));
        }
        // Rust's wording changes from one version to the next, so a stored message need only say
        // what is expected, about the right place.
        if let Expect::Error(words)
        | Expect::Warning(words)
        | Expect::Panic(words)
        | Expect::Fails(words) = &experiment.expect
            && let (Some(new), Some(old)) = (&fresh.edited, &experiment.result.edited)
            && old.contains(words)
            && place(new) == place(old)
        {
            return Ok(None);
        }
        bail!(
            "the stored result is stale or missing. It is now:\n{}",
            fresh.edited.unwrap_or_default()
        )
    }

    fn scene(&self) -> &str {
        let scene = self.experiment.scene.as_ref();
        scene.map_or("", |scene| &scene.text)
    }

    fn printed(&self, program: &Path) -> Result<String> {
        let output = run::replay(program, self.scene())?;
        Ok(output.stdout.trim_end().to_owned())
    }

    /// What the step prints without the edit. If even that fails, the edit is not to blame.
    fn unedited(&self) -> Result<String> {
        let program = self.experiment.step.build(self.repo)?;
        self.printed(&program).context("even without the edit")
    }

    fn panic(&self, program: &Path, words: &str) -> Result<String> {
        self.unedited()?;
        let output = run::try_replay(program, self.scene(), run::LIMITS)?;
        let Output { stdout, stderr, .. } = &output;
        ensure!(
            !output.succeeded(),
            "it does not panic, but prints\n{stdout}"
        );
        let is_panic = stderr.contains("panicked") || stderr.contains("overflowed its stack");
        if !is_panic || !stderr.contains(words) {
            bail!("no panic says `{words}`: {}", output.describe_failure());
        }
        Ok(self.normalise(stderr))
    }

    /// What `dbg!` and `eprintln!` write, in a run that ends well.
    fn logged(&self, program: &Path, words: &str) -> Result<String> {
        let log = run::replay(program, self.scene())?.stderr;
        ensure!(log.contains(words), "it does not log `{words}`, but\n{log}");
        Ok(self.normalise(&log))
    }

    fn hang(&self, program: &Path) -> Result<()> {
        self.unedited()?;
        let output = run::try_replay(program, self.scene(), HANG_LIMITS)?;
        match output.ending {
            _ if output.succeeded() => bail!("it ends, and prints\n{}", output.stdout),
            Ending::Exited(_) => bail!("no hang: {}", output.describe_failure()),
            _ => Ok(()),
        }
    }

    fn failing_test(&self, build: &Compilation, test: &str) -> Result<String> {
        build.program()?;
        let package = self.bench.package_dir(self.experiment.step);
        for program in build.tests() {
            let output = run::tests(program, &package, &[test, "--color=never"])?;
            if let Some(report) = output.stdout.split("\nfailures:\n").nth(1) {
                return Ok(self.normalise(report));
            }
        }
        bail!("no test called `{test}` fails")
    }

    fn pictures(&self, program: &Path) -> Result<Option<String>> {
        let framing = &self.experiment.framing;
        let shoot = |program| framing.shoot(program, self.scene(), self.bench.dir());
        let original = self.experiment.step.build(self.repo)?;
        let edited = shoot(program)?;
        let unedited = shoot(&original)?;
        ensure!(
            edited.difference(&unedited).is_some(),
            "it looks just like the unedited step"
        );
        let mut written = Vec::new();
        for (picture, path) in [edited, unedited].iter().zip(self.experiment.pictures()) {
            let stored = self.repo.path(&path);
            if shot::check_or_update(picture, &stored, self.write).context(path.clone())? {
                written.push(path);
            }
        }
        Ok((!written.is_empty()).then(|| written.join("\n")))
    }

    /// Takes out what differs from run to run: the copy's path, and the number of the thread.
    fn normalise(&self, message: &str) -> String {
        let step = self.experiment.step;
        let message = self.bench.as_if_in_place(step, message.trim());
        let lines = message.lines().map(|line| {
            if line.starts_with("thread '")
                && let Some((name, rest)) = line.split_once("' (")
                && let Some((_, rest)) = rest.split_once(')')
            {
                return format!("{name}'{rest}");
            }
            line.trim_end().to_owned()
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// The first few errors, or warnings, that have these words.
fn messages(build: &Compilation, errors: bool, words: &str) -> Result<String> {
    let kind = if errors { "error" } else { "warning" };
    let diagnostics = build.diagnostics.iter();
    let of_kind = diagnostics.filter(|it| it.is_error() == errors);
    let mut texts: Vec<&str> = of_kind.map(|it| it.text.as_str()).collect();
    let Some(&first) = texts.first() else {
        bail!("it compiles with no {kind}");
    };
    texts.retain(|text| text.contains(words));
    texts.truncate(MAX_MESSAGES);
    ensure!(
        !texts.is_empty(),
        "no {kind} says `{words}`. The first is:\n{first}"
    );
    let text = texts.join("\n\n");
    let lines: Vec<String> = text.lines().map(shorten_library_path).collect();
    Ok(lines.join("\n"))
}

/// A note about Rust's own library or a dependency names a folder on the compiling machine.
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
    let mut words = message.split_whitespace();
    let first = words.find(|word| word.contains(".rs:"))?;
    let (folder, _) = first.split_once('/')?;
    matches!(folder, "steps" | "src" | "tests").then_some(first)
}
