//! `cargo course check`: prints a project's verdict.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use checker::report::wrap;
use engine::cargo::Metadata;
use engine::jobs;
use engine::lesson::Lesson;
use engine::lesson::judge::Request;
use engine::project::Project;
use engine::repo::Repo;
use engine::verdict::{Options, Status};

use super::{ProjectDir, report};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectDir,
    /// Try only the rules with this in their names, or one stage, such as `stage3`
    rule: Option<String>,
    /// Give all of the failing rule's hints
    #[arg(long)]
    hints: bool,
    /// Check the folder as "A project from `cargo new`", whatever its package is called
    #[arg(long = "project", requires = "dir")]
    is_project: bool,
}

impl Args {
    /// Whether the folder holds the terminal program of `book/project`, which another tool checks.
    pub fn is_terminal_project(&self, repo: &Repo) -> Result<bool> {
        let dir = self.project.dir.as_deref();
        let dir = dir.filter(|dir| !self.is_project && Project::is_own(dir));
        let Some(Ok(metadata)) = dir.map(Metadata::of) else {
            return Ok(self.is_project);
        };
        let about: BTreeMap<String, String> = repo.read_toml("book/project/project.toml")?;
        let package = about.get("package").and_then(|name| metadata.package(name));
        Ok(package.is_some_and(|it| it.dependencies.iter().all(|it| it.name != "grid_games_kit")))
    }

    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let dir = self.project.path();
        if !Project::is_own(&dir)
            && let Some(change) = Project::open(repo, &dir)?.update_checks(repo)?
        {
            report(out, wrap(&change.describe(Path::new(""))));
        }
        // A learner may have changed our copy of the step, so that it no longer fits its chapter.
        let lesson =
            Lesson::of_project(repo, &dir).or_else(|_| Lesson::without_chapter(repo, &dir))?;
        let folder = dir.display().to_string();
        if std::io::stderr().is_terminal() {
            eprintln!("Building {folder}, to check it...\n");
        }
        let request = Request {
            options: Options {
                threads: jobs::threads(),
                ..Options::default()
            },
            rule_filter: self.rule.as_deref(),
            ..Request::default()
        };
        let standing = lesson.judge(repo, &request)?;
        report(
            out,
            lesson.report(&standing, self.hints, &folder).trim_end(),
        );
        let verdict = &standing.verdict;
        let has_passed =
            verdict.status() == Status::Passed && verdict.own_tests.describe().is_none();
        if !has_passed {
            // The report has said it all, and unfinished work is no error.
            let _ = out.flush();
            std::process::exit(1);
        }
        Ok(())
    }
}
