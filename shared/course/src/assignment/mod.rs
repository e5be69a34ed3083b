//! Assignments: a step as a task, with checks.
//!
//! [`task`] reads what is written for each step, and [`checks`] gathers its rules. [`project`],
//! [`readme`] and [`gaps`] hand it out. [`submission`], [`compiler`] and [`mark`] take it back in,
//! and [`sheet`] and [`report`] give the results. The judging itself is the `checker` crate's.

pub mod checks;
pub mod compiler;
pub mod gaps;
pub mod mark;
pub mod project;
pub mod readme;
pub mod report;
pub mod sheet;
pub mod submission;
pub mod task;

use std::path::Path;

use anyhow::{Context, Result};
use checker::check::{self, Check};

use crate::repo::Repo;
use crate::step::{Files, Game, Step};
use task::Task;

/// Has a folder for each game: its tasks, its extra checks, a variant, and answers to test with.
pub const DATA: &str = "shared/course/assignments";
/// In a teacher's folder of checks, the changed rule in words.
pub const CHANGED_RULE: &str = "task.md";

pub struct Assignment {
    pub step: Step,
    pub game: Game,
    pub task: Task,
    pub checks: Vec<Check>,
    /// If the checks are a teacher's: what their `task.md` says, which may be nothing.
    pub changed_rule: Option<String>,
}

impl Assignment {
    /// A step as it stands, or with a teacher's checks in place of ours.
    pub fn new(repo: &Repo, step: Step, teachers: Option<&Path>) -> Result<Assignment> {
        let game = game_of(step)?;
        let mut assignment = Assignment {
            step,
            game,
            task: Task::load(repo, step)?,
            checks: checks::ours(repo, step)?,
            changed_rule: None,
        };
        if let Some(dir) = teachers {
            assignment.checks = check::read_folder(dir, &assignment.checks)?;
            anyhow::ensure!(
                !assignment.checks.is_empty(),
                "{} has no checks",
                dir.display()
            );
            assignment.changed_rule = Some(match dir.join(CHANGED_RULE) {
                path if path.is_file() => check::read_text(&path)?,
                _ => String::new(),
            });
        }
        Ok(assignment)
    }

    /// "Pop Drop, step 4: Popping".
    pub fn title(&self, repo: &Repo) -> Result<String> {
        let (game, number) = (self.game.title(), self.step.number);
        Ok(format!("{game}, step {number}: {}", self.step.title(repo)?))
    }

    /// The code that is handed out: the step before, or this step with gaps.
    pub fn starting_code(&self, repo: &Repo, with_gaps: bool) -> Result<Files> {
        if with_gaps {
            let gapped = gaps::make(self.answer(repo)?, &self.task.gaps);
            gapped.with_context(|| task::path(self.step))
        } else {
            Ok(only_src(self.step.before_and_after(repo)?.0))
        }
    }

    pub fn answer(&self, repo: &Repo) -> Result<Files> {
        Ok(only_src(self.step.files(repo)?))
    }
}

pub fn game_of(step: Step) -> Result<Game> {
    step.game
        .context("a stage of \"On your own\" is no assignment; name a step, such as pop_drop_step4")
}

pub fn only_src(mut files: Files) -> Files {
    files.retain(|path, _| path.starts_with("src/"));
    files
}
