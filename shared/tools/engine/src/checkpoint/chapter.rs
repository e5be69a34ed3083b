//! Applies a chapter's directives in order, and keeps the reader's program at each checkpoint.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::Checkpoint;
use super::claim::{self, Claim};
use super::listing::{self, DIFF_OPTIONS, Listing, TEMPORARY_OPTIONS};
use super::turn::Turn;
use crate::cargo::MANIFEST;
use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::code::edit::Edit;
use crate::folder::Files;
use crate::page::{self, Arguments, Fence, Token};
use crate::repo::Repo;
use crate::step::Step;
use crate::task::gaps::Gap;
use crate::task::{self, Task};

/// A step's pages, followed from the first to the last.
pub struct Chapter {
    pub step: Step,
    /// Each page's path within `book/src`, and its first heading.
    pub pages: Vec<(String, String)>,
    /// The program that the reader begins with, and any manifest that is supplied.
    pub before: Files,
    /// The finished step.
    after: Files,
    /// How many lines of Rust the step adds.
    pub size: usize,
    pub checkpoints: Vec<Checkpoint>,
    pub entries: Vec<Entry>,
    /// What the chapter has not shown.
    pub changes: Changes,
    /// The gaps of the step's task that no turn has taken.
    pub gaps: Vec<Gap>,
    /// The notes on Rust since the last checkpoint.
    notes: usize,
}

/// A directive that changes the program, or a checkpoint that is at fault.
pub struct Entry {
    pub page: String,
    pub line: usize,
    pub listing: Result<Listing, String>,
}

impl Entry {
    /// Where its writer finds it.
    pub fn place(&self) -> String {
        format!("book/src/{}:{}", self.page, self.line)
    }
}

/// Which of a step's pages this is, counting from 1: `step4.md`, then `step4-2.md`, and so on.
pub fn page_number(step: Step, path: &str) -> Option<usize> {
    let first = step.chapter();
    let rest = path.strip_prefix(first.trim_end_matches(".md"))?;
    let suffix = rest.strip_suffix(".md")?;
    if suffix.is_empty() {
        return Some(1);
    }
    let number = suffix.strip_prefix('-')?.parse().ok()?;
    (number > 1).then_some(number)
}

/// A step's pages, within `book/src`. The `draft` need not have a file.
pub fn page_paths(repo: &Repo, step: Step, draft: Option<&str>) -> Vec<String> {
    let paths = (1..).map(|number| match number {
        1 => step.chapter(),
        _ => step.chapter().replace(".md", &format!("-{number}.md")),
    });
    paths
        .take_while(|path| draft == Some(path) || repo.path(&format!("book/src/{path}")).is_file())
        .collect()
}

/// A stage of "On your own" has no task, and so no gaps.
fn gaps_of(repo: &Repo, step: Step) -> Result<Vec<Gap>> {
    if !repo.path(&task::path(step)).is_file() {
        return Ok(Vec::new());
    }
    Ok(Task::load(repo, step)?.gaps)
}

impl Chapter {
    /// `draft` is a page's path, and text to take in place of its file's.
    pub fn read(repo: &Repo, step: Step, draft: Option<(&str, &str)>) -> Result<Chapter> {
        let (before, after) = step.before_and_after(repo)?;
        let changes = Changes::of_files(step, &before, &after)?;
        let mut chapter = Chapter {
            step,
            pages: Vec::new(),
            size: changes.count(Mark::Added),
            changes,
            before,
            after,
            checkpoints: Vec::new(),
            entries: Vec::new(),
            gaps: gaps_of(repo, step)?,
            notes: 0,
        };
        if chapter.is_supplied(MANIFEST) {
            let manifest = chapter.after.get(MANIFEST).cloned().unwrap_or_default();
            chapter.before.insert(MANIFEST.into(), manifest);
        }
        for path in page_paths(repo, step, draft.map(|(path, _)| path)) {
            match draft {
                Some((drafted, text)) if drafted == path => chapter.read_page(&path, text),
                _ => chapter.read_page(&path, &repo.read(&format!("book/src/{path}"))?),
            }
        }
        Ok(chapter)
    }

    /// Each directive that could not be followed: its place, and why.
    pub fn mistakes(&self) -> impl Iterator<Item = (String, &String)> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| Some((entry.place(), entry.listing.as_ref().err()?)))
    }

    /// Each change that could be made, in order.
    pub fn listings(&self) -> impl DoubleEndedIterator<Item = (&Entry, &Listing)> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| Some((entry, entry.listing.as_ref().ok()?)))
    }

    /// The checkpoint that the last change above a line of a page leads to.
    pub fn checkpoint_at(&self, page: &str, line: usize) -> Option<&Checkpoint> {
        let position = |page, line| (page_number(self.step, page), line);
        let (_, listing) = self
            .listings()
            .rfind(|(entry, _)| position(&entry.page, entry.line) < position(page, line))?;
        self.checkpoints.get(listing.checkpoint - 1)
    }

    /// Whether an edit changes an item that the reader wrote, in this step or in an earlier one.
    pub fn may_be_readers_own(&self, repo: &Repo, listing: &Listing, edit: &Edit) -> Result<bool> {
        let Some(name) = &edit.item else {
            return Ok(false);
        };
        let earlier = self
            .listings()
            .take_while(|(_, it)| !std::ptr::eq(*it, listing));
        let mut turns = earlier.filter_map(|(_, it)| it.turn.as_ref());
        if turns.any(|turn| turn.path == edit.path && turn.items.contains(name)) {
            return Ok(true);
        }
        let is_it = |gap: &Gap| {
            edit.path.ends_with(&gap.file)
                && format!("::{name}").ends_with(&format!("::{}", gap.item))
        };
        for step in std::iter::successors(self.step.previous(), |step| step.previous()) {
            if gaps_of(repo, step)?.iter().any(is_it) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A project for a game has a manifest of its own, which is ready for every step.
    pub fn is_supplied(&self, path: &str) -> bool {
        self.step.game.is_some() && path == MANIFEST
    }

    fn read_page(&mut self, path: &str, text: &str) {
        let heading = text.lines().find(|line| line.starts_with("# "));
        let heading = heading.unwrap_or_default().to_owned();
        self.pages.push((path.to_owned(), heading));
        let tokens = page::tokens(text);
        for (index, (line, token)) in tokens.iter().enumerate() {
            let Token::Directive { name, rest, .. } = token else {
                continue;
            };
            let fences: Vec<&Fence> = tokens[index..]
                .iter()
                .map(|(_, token)| token)
                .take_while(|token| !matches!(token, Token::End))
                .filter_map(Token::as_fence)
                .collect();
            let listing = match self.apply(name, rest, &fences, path, *line) {
                Ok(None) => continue,
                Ok(Some(listing)) => Ok(Listing {
                    checkpoint: self.checkpoints.len() + 1,
                    ..listing
                }),
                Err(error) => Err(format!("{error:#}")),
            };
            self.entries.push(Entry {
                page: path.to_owned(),
                line: *line,
                listing,
            });
        }
    }

    /// Applies one directive. Returns its listing, if it changes the program.
    fn apply(
        &mut self,
        name: &str,
        rest: &str,
        fences: &[&Fence],
        page: &str,
        line: usize,
    ) -> Result<Option<Listing>> {
        let keys = match name {
            "diff" | "turn" => DIFF_OPTIONS,
            "temporary" => TEMPORARY_OPTIONS,
            "checkpoint" => claim::OPTIONS,
            "rest" => &[],
            "note" => {
                self.notes += 1;
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let arguments = Arguments::parse(rest, keys)?;
        let step = arguments.option("step");
        if step.is_some_and(|step| step != self.step.name()) {
            return Ok(None);
        }
        if let Some(turn) = self.open_turn() {
            ensure!(name != "turn", "a checkpoint must come between two turns");
            ensure!(
                name == "checkpoint" || !turn.stub.is_empty(),
                "a turn that gives no signature must be the last change before its checkpoint"
            );
        }
        match name {
            "diff" => listing::diff(&mut self.changes, &arguments).map(Some),
            "turn" => {
                listing::turn(self.step, &mut self.changes, &arguments, &mut self.gaps).map(Some)
            }
            "temporary" => listing::temporary(&mut self.changes, &arguments, fences).map(Some),
            "rest" => self.show_supplied_manifest().map(Some),
            _ => {
                let (claim, aim) = Claim::parse(&arguments, fences)?;
                self.checkpoints.push(Checkpoint {
                    number: self.checkpoints.len() + 1,
                    aim,
                    page: page.to_owned(),
                    line,
                    files: self.current_files(),
                    added: self.lines_typed(),
                    notes: std::mem::take(&mut self.notes),
                    claim,
                    turn: self.open_turn(),
                    rules: Vec::new(),
                });
                Ok(None)
            }
        }
    }

    /// What is left to show of a manifest that is supplied.
    fn show_supplied_manifest(&mut self) -> Result<Listing> {
        let mut listing = Listing::default();
        if self.is_supplied(MANIFEST)
            && let Some(file) = self.changes.files.get_mut(MANIFEST)
            && !file.pending().is_empty()
        {
            listing.edits = file.show(&[], None)?;
        }
        Ok(listing)
    }

    /// The reader's program, as it now stands.
    fn current_files(&self) -> Files {
        let mut files = self.after.clone();
        for (path, file) in &self.changes.files {
            if self.is_supplied(path) || !file.rows.iter().any(|row| row.is_pending()) {
                continue;
            }
            let text = file.current();
            if text.is_empty() {
                files.remove(path);
            } else {
                files.insert(path.clone(), text.into_bytes());
            }
        }
        for path in &self.changes.binaries {
            if let Some(bytes) = self.before.get(path) {
                files.insert(path.clone(), bytes.clone());
            } else {
                files.remove(path);
            }
        }
        files
    }

    fn listings_since_checkpoint(&self) -> impl Iterator<Item = &Listing> {
        let listings = self.listings().map(|(_, listing)| listing);
        listings.filter(|listing| listing.checkpoint > self.checkpoints.len())
    }

    /// The turn that the next checkpoint will judge.
    fn open_turn(&self) -> Option<Arc<Turn>> {
        self.listings_since_checkpoint()
            .find_map(|it| it.turn.clone())
    }

    /// How many lines the reader has typed since the last checkpoint. What a stub has in place of
    /// our answer does not count.
    fn lines_typed(&self) -> usize {
        let mut count = 0;
        for listing in self.listings_since_checkpoint() {
            let edits = listing.all_edits();
            let edits = edits.filter(|it| it.path != "src/scene.rs" && !self.is_supplied(&it.path));
            count += edits.map(|edit| edit.count(Mark::Added)).sum::<usize>();
            if listing
                .turn
                .as_ref()
                .is_some_and(|turn| !turn.stub.is_empty())
            {
                count -= listing
                    .edits
                    .iter()
                    .map(|it| it.count(Mark::Removed))
                    .sum::<usize>();
            }
        }
        count
    }
}
