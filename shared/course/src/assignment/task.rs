//! A step's task: its rules in words, its hints and its gaps.

use anyhow::{Result, ensure};

use super::DATA;
use super::gaps::Gap;
use crate::data::Data;
use crate::game::Game;
use crate::repo::Repo;
use crate::step::Step;

pub struct Task {
    pub rules: String,
    /// What only a person can judge.
    pub judge: Vec<String>,
    /// Where to begin, from a nudge to a plan.
    pub hints: Vec<String>,
    pub gaps: Vec<Gap>,
    /// The new rules to try first. The others follow, shortest scene first.
    pub first: Vec<String>,
    /// New rules that allow more than one tick either way, and how many.
    pub slack: Vec<(String, f64)>,
    /// Whether the step adds nothing that a check can see.
    pub is_visual: bool,
}

pub fn path(step: Step) -> String {
    let game = step.game.map_or("", Game::name);
    format!("{DATA}/{game}/step{}.toml", step.number)
}

impl Task {
    pub fn load(repo: &Repo, step: Step) -> Result<Task> {
        let data = repo.data(&path(step))?;
        data.allow(&["rules", "hints", "judge", "first", "visual", "slack", "gap"])?;
        let task = Task {
            rules: data.text("rules")?.trim().to_owned(),
            judge: data.texts("judge")?,
            hints: data.texts("hints")?,
            gaps: data
                .tables("gap")?
                .iter()
                .map(Gap::new)
                .collect::<Result<_>>()?,
            first: data.texts("first")?,
            slack: data.table("slack")?.each(Data::number)?,
            is_visual: data.flag("visual")?,
        };
        let is_whole = !task.judge.is_empty() && !task.hints.is_empty() && !task.gaps.is_empty();
        ensure!(
            is_whole,
            "{} needs `judge`, `hints` and a `[[gap]]`",
            path(step)
        );
        Ok(task)
    }
}
