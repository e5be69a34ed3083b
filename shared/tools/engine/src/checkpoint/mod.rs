//! Checkpoints: the places in a chapter where the reader runs their game.
//!
//! A checkpoint's code is the step before, plus all that the chapter has shown so far. [`chapter`]
//! works that out from the pages, each change by way of [`listing`]. [`claim`] is what a checkpoint
//! says that there is to see, and [`record`] is what building it showed. A [`turn`] is
//! a change that the reader writes for themselves.

pub mod chapter;
pub mod claim;
pub mod listing;
pub mod record;
pub mod turn;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::folder::Files;
use crate::names;
use crate::repo::Repo;
use crate::step::Step;
use chapter::Chapter;
use claim::Claim;
use turn::Turn;

pub struct Checkpoint {
    /// From 1, through all the pages of a chapter.
    pub number: usize,
    /// What has just been achieved, with code in backticks.
    pub aim: String,
    /// Within `book/src`.
    pub page: String,
    /// Of its directive.
    pub line: usize,
    /// The whole program. A game's `Cargo.toml` is always the step's own.
    pub files: Files,
    /// The lines that the reader has typed since the last: none that is empty, or in `scene.rs`.
    pub added: usize,
    /// The notes on Rust since the last.
    pub notes: usize,
    pub claim: Claim,
    /// What the reader writes for themselves on the way here.
    pub turn: Option<Arc<Turn>>,
    /// The names of the step's rules that hold here. Only [`of_step`] fills this in.
    pub rules: Vec<String>,
}

impl Checkpoint {
    /// Its `id` in its page.
    pub fn anchor(&self) -> String {
        format!("checkpoint-{}", self.number)
    }

    /// Where its writer finds it.
    pub fn place(&self) -> String {
        format!("book/src/{}:{}", self.page, self.line)
    }
}

/// A step's checkpoints, in order. The last is the step itself.
pub fn of_step(repo: &Repo, step: Step) -> Result<Vec<Checkpoint>> {
    let chapter = Chapter::read(repo, step, None)?;
    if let Some((place, mistake)) = chapter.mistakes().next() {
        bail!(
            "{} no longer matches its chapter, so its checkpoints cannot be made. \
             {place}: {mistake}",
            step.folder()
        );
    }
    let mut checkpoints = chapter.checkpoints;
    for (checkpoint, record) in checkpoints.iter_mut().zip(record::load(repo, step)?) {
        checkpoint.rules = record.rules;
    }
    if let Some(last) = checkpoints.last_mut() {
        last.files = step.before_and_after(repo)?.1;
    }
    Ok(checkpoints)
}

/// The program before a step's checkpoint, and at it. Checkpoints count from 1.
pub fn before_and_after(repo: &Repo, step: Step, number: usize) -> Result<(Files, Files)> {
    let mut checkpoints = of_step(repo, step)?;
    let count = checkpoints.len();
    ensure!(count > 0, "{} has no checkpoints", step.name());
    ensure!(
        (1..=count).contains(&number),
        "there is no checkpoint {number}: {} has {}, from 1 to {count}",
        step.name(),
        names::count(count, "checkpoint"),
    );
    checkpoints.truncate(number);
    let after = checkpoints.pop().context("there is one")?.files;
    let before = match checkpoints.pop() {
        Some(previous) => previous.files,
        None => Chapter::read(repo, step, None)?.before,
    };
    Ok((before, after))
}
