//! What `learn` remembers. Where the learner is in a step is not stored: their code says that.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::data::Data;
use crate::names;
use crate::repo::Repo;

/// In a project.
pub const FILE: &str = "course/progress.toml";
/// In the checkout: the folder of the project that was last opened.
const LAST_PROJECT: &str = ".last-project";

/// A way through a game's steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Checkpoints,
    Gaps,
    Task,
}

impl Way {
    pub const ALL: [Way; 3] = [Way::Checkpoints, Way::Gaps, Way::Task];

    pub fn name(self) -> &'static str {
        ["checkpoints", "gaps", "task"][self as usize]
    }

    pub fn description(self) -> &'static str {
        [
            "Type along with the book, a checkpoint at a time. Choose this if Rust is new to you",
            "Fill the gaps: each step is written for you, but for its new rules",
            "Write each step yourself, from its task",
        ][self as usize]
    }

    pub fn named(name: &str) -> Result<Way> {
        let found = Way::ALL.into_iter().find(|way| way.name() == name);
        found.ok_or_else(|| names::unknown("way", name, Way::ALL.map(Way::name)))
    }

    /// A project that does not say has its task, as `start` hands it out.
    pub fn of(project: &Path) -> Result<Way> {
        let path = project.join(FILE);
        if !path.is_file() {
            return Ok(Way::Task);
        }
        let text = checker::check::read_text(&path)?;
        Way::named(&Data::parse(&path.display().to_string(), &text)?.text("way")?)
    }

    pub fn store(self, project: &Path) -> Result<()> {
        let text = format!("version = 1\nway = \"{}\"\n", self.name());
        Ok(files::write_whole(&project.join(FILE), text.as_bytes())?)
    }
}

pub fn last_project(repo: &Repo) -> Option<PathBuf> {
    Some(repo.read(LAST_PROJECT).ok()?.trim_end().into())
}

/// A checkout that cannot be written to only forgets.
pub fn remember(repo: &Repo, project: &Path) {
    let path = format!("{}\n", project.display());
    let _ = files::write_whole(&repo.path(LAST_PROJECT), path.as_bytes());
}
