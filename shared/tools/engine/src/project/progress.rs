//! What `learn` remembers: the way through, the place in the chapter, and the last project.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::repo::{Repo, parse_toml};
use crate::step::Step;

/// In a project.
pub const FILE: &str = "course/progress.toml";
/// In the checkout: the folder of the project that was last opened.
const LAST_PROJECT: &str = ".last-project";

/// The format of [`FILE`].
#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub struct Progress {
    #[serde(default)]
    version: u32,
    pub way: Way,
    pub bookmark: Option<Bookmark>,
}

/// A way through a game's steps.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Checkpoints,
    Gaps,
    Task,
}

/// The place in a chapter, as it was the last time that the code compiled.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Bookmark {
    pub step: String,
    /// The furthest checkpoint that has been ticked, from 1.
    pub reached: usize,
    pub ticked: BTreeSet<usize>,
    /// The checkpoints that the learner has compared with the book, and says are right.
    pub confirmed: BTreeSet<usize>,
    /// The checkpoints whose turn has passed, or has been filled in with our code.
    pub passed_turns: BTreeSet<usize>,
    /// The checkpoints at whose turn the learner has asked to see our code.
    pub seen_answers: BTreeSet<usize>,
}

impl Progress {
    pub fn new(way: Way) -> Progress {
        Progress {
            version: 1,
            way,
            bookmark: None,
        }
    }

    /// For someone who has just been given our code at a checkpoint.
    pub fn at_checkpoint(way: Way, step: Step, checkpoint: usize) -> Progress {
        let bookmark = Bookmark {
            step: step.name(),
            reached: checkpoint,
            ticked: (1..=checkpoint).collect(),
            passed_turns: (1..=checkpoint).collect(),
            ..Bookmark::default()
        };
        Progress {
            bookmark: Some(bookmark),
            ..Progress::new(way)
        }
    }

    /// A project that does not say has its task, as `start` hands it out.
    pub fn load(project: &Path) -> Result<Progress> {
        let path = project.join(FILE);
        if !path.is_file() {
            return Ok(Progress::new(Way::Task));
        }
        let text = checker::check::read_text(&path)?;
        parse_toml(&path.display().to_string(), &text)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(toml_edit::ser::to_string_pretty(self)?.into())
    }

    pub fn store(&self, project: &Path) -> Result<()> {
        Ok(files::write_whole(&project.join(FILE), &self.to_bytes()?)?)
    }
}

impl Way {
    pub fn of(project: &Path) -> Result<Way> {
        Ok(Progress::load(project)?.way)
    }

    pub fn store(self, project: &Path) -> Result<()> {
        let progress = Progress::load(project).unwrap_or(Progress::new(self));
        Progress {
            way: self,
            ..progress
        }
        .store(project)
    }
}

pub fn last_project(repo: &Repo) -> Option<PathBuf> {
    let path = checker::check::read_text(&repo.records.join(LAST_PROJECT));
    Some(path.ok()?.trim_end().into())
}

/// If the checkout is read-only, the project is not remembered, and that is no error.
pub fn remember(repo: &Repo, project: &Path) {
    let path = format!("{}\n", project.display());
    let _ = files::write_whole(&repo.records.join(LAST_PROJECT), path.as_bytes());
}
