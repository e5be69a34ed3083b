//! A step's task file: some `name: value` lines, an empty line, and then its rules in Markdown.

use anyhow::{Context, Result, bail, ensure};

use super::DATA;
use super::gaps::Gap;
use crate::names;
use crate::repo::Repo;
use crate::step::{Game, Step};

#[derive(Default)]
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
    pub slack: Vec<(String, String)>,
    /// Whether the step adds nothing that a check can see.
    pub is_visual: bool,
}

pub fn path(step: Step) -> String {
    let game = step.game.map_or("", Game::name);
    format!("{DATA}/{game}/step{}.md", step.number)
}

impl Task {
    pub fn load(repo: &Repo, step: Step) -> Result<Task> {
        Task::parse(&repo.read(&path(step))?).with_context(|| path(step))
    }

    fn parse(text: &str) -> Result<Task> {
        const KEYS: [&str; 6] = ["judge", "hint", "gap", "first", "slack", "visual"];
        let (header, rules) = text.split_once("\n\n").context("it has no rules")?;
        let mut task = Task {
            rules: rules.trim().to_owned(),
            ..Task::default()
        };
        for line in header.lines() {
            let Some((key, value)) = line.split_once(": ") else {
                bail!("`{line}` should be `name: value`");
            };
            match key {
                "judge" => task.judge.push(value.into()),
                "hint" => task.hints.push(value.into()),
                "gap" => task.gaps.push(Gap::parse(value)?),
                "first" => task
                    .first
                    .extend(value.split_whitespace().map(str::to_owned)),
                "slack" => {
                    let (ticks, rules) = value.split_once(' ').context("`slack: TICKS RULE…`")?;
                    let rules = rules.split_whitespace();
                    task.slack
                        .extend(rules.map(|rule| (rule.into(), ticks.into())));
                }
                "visual" => task.is_visual = value == "yes",
                _ => return Err(names::unknown("setting", key, KEYS)),
            }
        }
        let is_whole = !task.judge.is_empty() && !task.hints.is_empty() && !task.gaps.is_empty();
        ensure!(is_whole, "it needs a `judge`, a `hint` and a `gap`");
        Ok(task)
    }
}
