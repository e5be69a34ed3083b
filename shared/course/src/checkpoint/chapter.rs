//! Follows a chapter as a reader would, and keeps their program at each checkpoint.

use anyhow::Result;

use super::Checkpoint;
use super::claim::{self, Claim};
use super::listing::{self, DIFF_OPTIONS, Listing, TEMPORARY_OPTIONS};
use crate::code::align::Mark;
use crate::code::changes::Changes;
use crate::page::{self, Arguments, Fence, Token};
use crate::repo::Repo;
use crate::step::{Files, Step};

const MANIFEST: &str = "Cargo.toml";

pub struct Chapter {
    pub step: Step,
    /// Each page's path within `book/src`, and its first heading.
    pub pages: Vec<(String, String)>,
    /// The program that the reader begins with, and any manifest that is supplied.
    pub before: Files,
    after: Files,
    /// How many lines of Rust the step adds.
    pub size: usize,
    pub checkpoints: Vec<Checkpoint>,
    pub entries: Vec<Entry>,
    /// What the chapter has not shown.
    pub changes: Changes,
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
    match path
        .strip_prefix(first.trim_end_matches(".md"))?
        .strip_suffix(".md")?
    {
        "" => Some(1),
        rest => rest
            .strip_prefix('-')?
            .parse()
            .ok()
            .filter(|&number| number > 1),
    }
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
            notes: 0,
        };
        if chapter.is_supplied(MANIFEST) {
            let manifest = chapter.after.get(MANIFEST).cloned().unwrap_or_default();
            chapter.before.insert(MANIFEST.into(), manifest);
        }
        for number in 1.. {
            let path = match number {
                1 => step.chapter(),
                _ => step.chapter().replace(".md", &format!("-{number}.md")),
            };
            let file = format!("book/src/{path}");
            match draft {
                Some((drafted, text)) if drafted == path => chapter.follow(&path, text),
                _ if repo.path(&file).is_file() => chapter.follow(&path, &repo.read(&file)?),
                _ => break,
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
        let place = |page, line| (page_number(self.step, page), line);
        let mut listings = self.listings();
        let (_, listing) =
            listings.rfind(|(it, _)| place(&it.page, it.line) < place(page, line))?;
        self.checkpoints.get(listing.checkpoint - 1)
    }

    /// A project for a game has a manifest of its own, which is ready for every step.
    pub fn is_supplied(&self, path: &str) -> bool {
        self.step.game.is_some() && path == MANIFEST
    }

    fn follow(&mut self, path: &str, text: &str) {
        let heading = text.lines().find(|line| line.starts_with("# "));
        self.pages
            .push((path.to_owned(), heading.unwrap_or_default().to_owned()));
        let tokens = page::tokens(text);
        for (index, (line, token)) in tokens.iter().enumerate() {
            let Token::Directive { name, rest, .. } = token else {
                continue;
            };
            let block = tokens[index..].iter().map(|(_, token)| token);
            let fences = block.take_while(|token| !matches!(token, Token::End));
            let fences: Vec<&Fence> = fences.filter_map(Token::as_fence).collect();
            if let Some(listing) = self.obey(name, rest, &fences, path, *line).transpose() {
                let checkpoint = self.checkpoints.len() + 1;
                let listing = listing.map(|listing| Listing {
                    checkpoint,
                    ..listing
                });
                self.entries.push(Entry {
                    page: path.to_owned(),
                    line: *line,
                    listing: listing.map_err(|error| format!("{error:#}")),
                });
            }
        }
    }

    fn obey(
        &mut self,
        name: &str,
        rest: &str,
        fences: &[&Fence],
        page: &str,
        line: usize,
    ) -> Result<Option<Listing>> {
        let keys = match name {
            "diff" => DIFF_OPTIONS,
            "temporary" => TEMPORARY_OPTIONS,
            "checkpoint" => claim::OPTIONS,
            "rest" => &[],
            _ => {
                self.notes += usize::from(name == "note");
                return Ok(None);
            }
        };
        let arguments = Arguments::parse(rest, keys)?;
        if arguments
            .option("step")
            .is_some_and(|name| name != self.step.name())
        {
            return Ok(None);
        }
        match name {
            "diff" => listing::diff(&mut self.changes, &arguments).map(Some),
            "temporary" => listing::temporary(&mut self.changes, &arguments, fences).map(Some),
            "rest" => self.rest().map(Some),
            _ => {
                let (claim, aim) = Claim::parse(&arguments, fences)?;
                self.checkpoints.push(Checkpoint {
                    number: self.checkpoints.len() + 1,
                    aim,
                    page: page.to_owned(),
                    line,
                    files: self.program(),
                    added: self.added(),
                    notes: std::mem::take(&mut self.notes),
                    claim,
                    rules: Vec::new(),
                });
                Ok(None)
            }
        }
    }

    /// What is left to show of a manifest that is supplied.
    fn rest(&mut self) -> Result<Listing> {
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
    fn program(&self) -> Files {
        let mut files = self.after.clone();
        for (path, file) in &self.changes.files {
            if self.is_supplied(path) || !file.rows.iter().any(|row| row.is_pending()) {
                continue;
            }
            match file.current() {
                text if text.is_empty() => files.remove(path),
                text => files.insert(path.clone(), text.into_bytes()),
            };
        }
        for path in &self.changes.binaries {
            match self.before.get(path) {
                Some(bytes) => files.insert(path.clone(), bytes.clone()),
                None => files.remove(path),
            };
        }
        files
    }

    /// How many lines the reader has typed since the last checkpoint.
    fn added(&self) -> usize {
        let listings = self.listings().map(|(_, listing)| listing);
        let stretch = listings.filter(|listing| listing.checkpoint > self.checkpoints.len());
        let edits = stretch.flat_map(|listing| &listing.edits);
        let typed =
            edits.filter(|edit| edit.path != "src/scene.rs" && !self.is_supplied(&edit.path));
        let lines = typed.flat_map(|edit| edit.added());
        lines.filter(|line| !line.trim().is_empty()).count()
    }
}
