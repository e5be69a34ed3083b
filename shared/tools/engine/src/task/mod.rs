//! A step's task: its rules in words, its hints and its [`gaps`]. [`checks`] gathers its rules.

pub mod checks;
pub mod gaps;

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::game::Game;
use crate::repo::{Repo, parse_toml};
use crate::step::Step;
use gaps::Gap;

/// Has a folder for each game: its tasks, its extra checks, a variant, and answers to test with.
pub const DATA: &str = "book/tasks";

/// By their text. Each step needs the tasks of all the steps before it.
static PARSE_CACHE: Mutex<BTreeMap<String, Task>> = Mutex::new(BTreeMap::new());

/// The format of `book/tasks/GAME/stepN.toml`.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// The task, in Markdown.
    pub rules: String,
    /// What only a person can judge.
    pub judge: Vec<String>,
    /// Where to begin, from a nudge to a plan.
    pub hints: Vec<String>,
    #[serde(rename = "gap")]
    pub gaps: Vec<Gap>,
    #[serde(default, rename = "part")]
    pub parts: Vec<Part>,
    /// The new rules to try first. The others follow, shortest scene first.
    #[serde(default)]
    pub first: Vec<String>,
    /// New rules that allow more than one tick either way, and how many.
    #[serde(default)]
    pub slack: BTreeMap<String, u32>,
    /// Whether the step adds nothing that a check can see.
    #[serde(default, rename = "visual")]
    pub is_visual: bool,
}

/// A `[[part]]` of a task: one of the things that it asks for, which has its own share of a mark.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// What a teacher calls it, to change its weight.
    pub name: String,
    pub title: String,
    /// The default is 1.
    pub weight: Option<u32>,
    /// The names of the checks that test it.
    pub checks: Vec<String>,
}

pub fn game_of(step: Step) -> Result<Game> {
    step.game
        .context("a stage of \"On your own\" is not an assignment; name a step of a game")
}

pub fn path(step: Step) -> String {
    let game = step.game.map_or("", Game::name);
    format!("{DATA}/{game}/step{}.toml", step.number)
}

impl Task {
    pub fn load(repo: &Repo, step: Step) -> Result<Task> {
        let cache = || PARSE_CACHE.lock().expect("no panic while held");
        let text = repo.read(&path(step))?;
        if let Some(task) = cache().get(&text) {
            return Ok(task.clone());
        }
        let task: Task = parse_toml(&path(step), &text)?;
        let is_whole = !task.judge.is_empty() && !task.hints.is_empty() && !task.gaps.is_empty();
        ensure!(
            is_whole,
            "{} needs `judge`, `hints` and a `[[gap]]`",
            path(step)
        );
        cache().insert(text, task.clone());
        Ok(task)
    }
}
