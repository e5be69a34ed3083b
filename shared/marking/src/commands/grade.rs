//! `cargo course grade`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use checker::judge::Verdict;
use checker::report::Style;

use super::report;
use crate::compiler::Compiler;
use crate::mark::Mark;
use crate::results::{Results, beside};
use crate::sheet::{self, Names};
use crate::submission;
use course::assignment::Assignment;
use course::assignment::project::is_within;
use course::names::count;
use course::repo::Repo;
use course::step::Step;

/// Each job may hold a compiler, or a game at its memory limit.
const MOST_JOBS: usize = 4;

#[derive(clap::Args)]
#[command(
    after_help = "Marking runs the students' code on this computer, with your rights. \
                        The limits stop accidents, not malice."
)]
pub struct Args {
    /// A step's name, as `cargo course list` gives it
    step: String,
    /// Holds a folder or a zip for each submission
    dir: PathBuf,
    /// The marks. The report and the feedback go beside it
    #[arg(long, value_name = "FILE", default_value = "marks.csv")]
    csv: PathBuf,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let step = Step::named(repo, &self.step)?;
        let assignment = Assignment::new(repo, step, self.checks.as_deref())?;
        let (html, feedback) = (
            beside(&self.csv, "-report.html"),
            beside(&self.csv, "-feedback"),
        );
        let (submissions, skipped) = self.list(&[&self.csv, &html, &feedback])?;
        ensure!(
            !submissions.iter().any(|work| is_within(&self.csv, work)),
            "{} is inside a submission, and those are never changed",
            self.csv.display()
        );
        let results = Results::claim(&self.csv)?;

        let (title, checks) = (assignment.title(), &assignment.checks);
        report(
            out,
            format!(
                "Marking {} for {title}.",
                count(submissions.len(), "submission")
            ),
        );
        report(
            out,
            "This runs the students' code on this computer, with your rights.",
        );
        for name in &skipped {
            report(
                out,
                format!(
                    "Skipping {}, which is neither a folder nor a zip.",
                    printable(name)
                ),
            );
        }
        let compiler = Compiler::new(repo, assignment.game)?;
        let marks = mark_all(&submissions, &compiler, &assignment, out)?;

        let mut files = Names::default();
        let style = Style {
            step: &step.name(),
            more_hints: "README.md has more hints.",
            ..Style::default()
        };
        let mut texts = Vec::new();
        for mark in &marks {
            let text = format!(
                "{}\n{title}\n\n{}",
                mark.name,
                mark.feedback(checks, &style)
            );
            texts.push((files.file(&mark.name) + ".txt", text));
        }
        results.marks.write(&sheet::csv(checks, &marks)?)?;
        let page = crate::report::html(repo, &assignment, &compiler, &marks, &skipped)?;
        results.report.write(page.as_bytes())?;
        results.write_feedback(&texts)?;

        for (index, check) in checks.iter().enumerate().filter(|_| self.checks.is_some()) {
            let tried: Vec<_> = marks
                .iter()
                .flat_map(|mark| mark.verdicts().get(index).copied())
                .collect();
            if let [Verdict::Unwired(why), _, ..] = tried.as_slice()
                && tried
                    .iter()
                    .all(|verdict| matches!(verdict, Verdict::Unwired(_)))
            {
                report(
                    out,
                    format!(
                        "No game could play {}.scene. Is it mistyped? {why}",
                        check.name
                    ),
                );
            }
        }
        let passed = marks
            .iter()
            .filter(|mark| mark.status() == "passed")
            .count();
        report(
            out,
            format!("\nPassed every rule: {passed} of {}.", marks.len()),
        );
        for (what, path) in [
            ("Marks:   ", &self.csv),
            ("Report:  ", &html),
            ("Feedback:", &feedback),
        ] {
            report(out, format!("{what} {}", path.display()));
        }
        Ok(())
    }

    /// The submissions, and the names of the other files. An earlier run's results are neither.
    fn list(&self, results: &[&Path]) -> Result<(Vec<PathBuf>, Vec<String>)> {
        let dir = self.dir.display();
        ensure!(
            !self.dir.join("src/main.rs").is_file(),
            "{dir} is one project. Name the folder that holds the submissions, or use `check`"
        );
        let entries =
            fs::read_dir(&self.dir).with_context(|| format!("cannot read the folder {dir}"))?;
        let mut paths = entries
            .map(|entry| Ok(entry?.path()))
            .collect::<Result<Vec<_>>>()?;
        paths.sort_by_key(|path| (name_of(path).to_lowercase(), path.clone()));
        let ours: Vec<PathBuf> = results
            .iter()
            .flat_map(|path| path.canonicalize())
            .collect();
        let (mut submissions, mut skipped) = (Vec::new(), Vec::new());
        for path in paths {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if submission::is_ignored(&name)
                || path.canonicalize().is_ok_and(|real| ours.contains(&real))
            {
                continue;
            } else if path.is_dir() || (path.is_file() && submission::is_zip(&name)) {
                submissions.push(path);
            } else {
                skipped.push(name);
            }
        }
        ensure!(
            !submissions.is_empty(),
            "{dir} has no folder or zip to mark"
        );
        Ok((submissions, skipped))
    }
}

fn name_of(path: &Path) -> String {
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// A name with nothing in it that a terminal would act on.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

/// Marks several at a time, printing each as it is done. The marks come back in the order given.
fn mark_all(
    submissions: &[PathBuf],
    compiler: &Compiler,
    assignment: &Assignment,
    out: &mut dyn Write,
) -> Result<Vec<Mark>> {
    let mark_one = |path: &PathBuf| -> Result<Vec<Mark>> {
        let marks = submission::read(path).into_iter().map(|found| {
            let name = match found.place.as_str() {
                "" => name_of(path),
                place => format!("{}/{place}", name_of(path)),
            };
            Mark::new(printable(&name), found.work, compiler, &assignment.checks)
        });
        marks
            .collect::<Result<_>>()
            .with_context(|| path.display().to_string())
    };
    let queue = Mutex::new(submissions.iter().enumerate());
    let next = || queue.lock().expect("no panic while held").next();
    let mut done = Vec::new();
    thread::scope(|scope| -> Result<()> {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..thread::available_parallelism()
            .map_or(1, usize::from)
            .min(MOST_JOBS)
        {
            let sender = sender.clone();
            scope.spawn(move || {
                while let Some((index, path)) = next()
                    && sender.send((index, mark_one(path))).is_ok()
                {}
            });
        }
        drop(sender);
        for (index, marks) in receiver {
            let (marks, total) = (marks?, assignment.checks.len());
            let progress = format!("[{}/{}]", done.len() + 1, submissions.len());
            for mark in &marks {
                let (name, status, passed) = (&mark.name, mark.status(), mark.passed());
                report(
                    out,
                    format!("{progress} {name}: {status}, {passed} of {total}"),
                );
            }
            done.push((index, marks));
        }
        Ok(())
    })?;
    done.sort_by_key(|(index, _)| *index);
    let mut marks: Vec<Mark> = done.into_iter().flat_map(|(_, marks)| marks).collect();
    let mut names = Names::default();
    for mark in &mut marks {
        mark.name = names.unique(&mark.name);
    }
    Ok(marks)
}
