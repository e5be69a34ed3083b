//! Assignments: a step or a challenge as a task, with checks.
//!
//! [`readme`] makes the task that is handed out. A teacher changes it with a [`task_file`], which
//! can follow their [`solution`].

mod item;
pub mod readme;
pub mod solution;
mod starting_code;
pub mod task_file;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use checker::check::{self, Check, Wanted};

use crate::folder::{Files, only_src};
use crate::repo::Repo;
use crate::subject::Subject;
use crate::task::{self, Task, gaps};
use task_file::TaskFile;

pub struct Assignment {
    pub subject: Subject,
    /// In the teacher's words, where they have their own.
    pub task: Task,
    pub checks: Arc<[Check]>,
    /// If the checks are a teacher's: what their folder says of the task, which may be nothing.
    pub changed_rule: Option<TaskFile>,
    /// The names of the teacher's checks that have a new result, but still our description.
    pub undescribed: Vec<String>,
}

impl Assignment {
    /// With our checks, or with a teacher's in place of ours.
    pub fn new(
        repo: &Repo,
        subject: impl Into<Subject>,
        teachers: Option<&Path>,
    ) -> Result<Assignment> {
        let subject = subject.into();
        let mut assignment = Assignment {
            task: subject.task(repo)?,
            checks: subject.checks(repo)?.into(),
            subject,
            changed_rule: None,
            undescribed: Vec::new(),
        };
        let Some(dir) = teachers else {
            return Ok(assignment);
        };
        assignment = assignment.with_task_in(dir)?;
        let mut checks = check::read_folder(dir, &assignment.checks)?;
        anyhow::ensure!(!checks.is_empty(), "{} has no checks", dir.display());
        for check in &mut checks {
            if assignment
                .checks
                .iter()
                .any(|it| is_misdescribed(check, it))
            {
                assignment.undescribed.push(check.name.clone());
                drop_description(check);
            }
        }
        assignment.checks = checks.into();
        Ok(assignment)
    }

    /// With the task of a teacher's folder of checks, or of a project's copy of that folder.
    pub(crate) fn with_task_in(self, dir: &Path) -> Result<Assignment> {
        let file = TaskFile::read(dir, &self.subject)?;
        Ok(Assignment {
            task: file.reword(self.task),
            changed_rule: Some(file),
            ..self
        })
    }

    /// Whether the checks are a teacher's, while the rules are still in our words.
    pub fn has_usual_rules(&self, repo: &Repo) -> Result<bool> {
        let ours = self.subject.task(repo)?;
        let file = self.changed_rule.as_ref();
        Ok(file.is_some_and(|file| file.keeps_rules_of(&ours)))
    }

    pub fn title(&self) -> String {
        self.subject.title()
    }

    /// The code that is handed out. For a step, that is the step before, or this step with gaps.
    pub fn starting_code(&self, repo: &Repo, with_gaps: bool) -> Result<Files> {
        if with_gaps {
            let step = self.subject.step_for("gaps")?;
            let answer = self.answer(repo)?;
            let Some(file) = &self.changed_rule else {
                return gaps::make(answer, &self.task.gaps).with_context(|| task::path(step));
            };
            let mut code = file.with_gaps(answer, &self.task.gaps)?;
            starting_code::point_to_readme(&mut code);
            return Ok(code);
        }
        self.with_teachers_constants(match &self.subject {
            Subject::Step(step) => only_src(step.before_and_after(repo)?.0),
            Subject::Challenge(challenge) => challenge.starting_code(repo)?,
            Subject::Topic(topic) => return topic.files(|it| it.starting_text(repo)),
        })
    }

    /// Some code of ours, with any of its constants that the teacher has changed.
    pub fn with_teachers_constants(&self, ours: Files) -> Result<Files> {
        let Some(file) = &self.changed_rule else {
            return Ok(ours);
        };
        let mut code = file.with_constants(ours.clone())?;
        if code != ours {
            starting_code::point_to_readme(&mut code);
        }
        Ok(code)
    }

    pub fn answer(&self, repo: &Repo) -> Result<Files> {
        match &self.subject {
            Subject::Step(step) => Ok(only_src(step.files(repo)?)),
            Subject::Challenge(challenge) => challenge.answer_code(repo),
            Subject::Topic(topic) => topic.files(|it| it.answer_text(repo)),
        }
    }
}

/// Whether a teacher's check is one of ours, with our sentence about it and a different result.
fn is_misdescribed(theirs: &Check, ours: &Check) -> bool {
    matches!(theirs.wanted, Wanted::Output(_))
        && theirs.rule() == ours.rule()
        && theirs.script.body() == ours.script.body()
        && !theirs
            .answer
            .split_whitespace()
            .eq(ours.answer.split_whitespace())
}

/// Takes a check's sentence and hints away, and keeps its settings.
fn drop_description(check: &mut Check) {
    let name = &check.name;
    let mut scene = format!("// Your teacher's rules give the result in {name}.expected.\n");
    for key in ["steps", "slack", "exact", "levels"] {
        let values = check.script.values(key);
        scene.extend(values.map(|value| format!("// {key}: {value}\n")));
    }
    check.script = scene::Script::parse(&(scene + &check.script.body()));
}
