//! Assignments: a step as a task, with checks.
//!
//! [`task`] reads what is written for each step, and [`checks`] gathers its rules. [`project`],
//! [`readme`] and [`gaps`] hand it out. The judging itself is the `checker` crate's. [`own`] hands
//! out a stage, which is no assignment.

pub mod building;
pub mod checks;
pub mod gaps;
pub mod own;
pub mod project;
pub mod readme;
pub mod scaffold;
mod staging;
pub mod task;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use checker::check::{self, Check};

use crate::game::Game;
use crate::repo::Repo;
use crate::step::{Files, Step};
use task::Task;

/// Has a folder for each game: its tasks, its extra checks, a variant, and answers to test with.
pub const DATA: &str = "book/tasks";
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
            let dir = &where_it_is_now(repo, dir);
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

    /// "GAME, step 4: TITLE".
    pub fn title(&self) -> String {
        let (game, number) = (self.game.title(), self.step.number);
        format!("{game}, step {number}: {}", self.game.step_title(number))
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

/// Teachers' notes and scripts name our variants by a path under `shared`, which must keep working.
fn where_it_is_now(repo: &Repo, checks: &Path) -> PathBuf {
    const RELEASED: &str = "shared/course/assignments";
    match checks.ancestors().find(|part| part.ends_with(RELEASED)) {
        Some(old) if !checks.exists() => repo
            .path(DATA)
            .join(checks.strip_prefix(old).unwrap_or(checks)),
        _ => checks.to_owned(),
    }
}

pub fn game_of(step: Step) -> Result<Game> {
    step.game
        .context("a stage of \"On your own\" is no assignment; name a step of a game")
}

pub fn only_src(mut files: Files) -> Files {
    files.retain(|path, _| path.starts_with("src/"));
    files
}
