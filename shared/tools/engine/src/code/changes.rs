//! The diff between two versions of a program, and how much of it a page has shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Source;
use super::align::{self, Alignment, Mark, Part, Row};
use super::outline::{Piece, Role};
use super::select;
use crate::folder::Files;
use crate::repo::Repo;
use crate::step::{self, Step};

/// The changes between two versions of a program.
pub struct Changes {
    /// Every text file of either version.
    pub files: BTreeMap<String, FileChanges>,
    /// The other files, such as pictures, that are new or different.
    pub binaries: Vec<String>,
}

impl Changes {
    pub fn of_step(repo: &Repo, step: Step) -> Result<Changes> {
        let (before, after) = step.before_and_after(repo)?;
        Changes::of_files(step, &before, &after)
    }

    /// As `of_step`, for a caller that has read the two programs.
    pub fn of_files(step: Step, before: &Files, after: &Files) -> Result<Changes> {
        Changes::compare(before, after, Source::parse)
            .with_context(|| format!("in {} or the step before it", step.folder()))
    }

    /// Item by item if all the Rust parses, and otherwise line by line.
    pub fn between(old: &Files, new: &Files) -> Result<Changes> {
        let whole = |path: &str, text: &str| Ok(Arc::new(Source::whole(path, text)));
        Changes::compare(old, new, Source::parse).or_else(|_| Changes::compare(old, new, whole))
    }

    /// `parse` splits a file into pieces, given its path and text.
    fn compare(
        old: &Files,
        new: &Files,
        parse: impl Fn(&str, &str) -> Result<Arc<Source>>,
    ) -> Result<Changes> {
        let mut files = BTreeMap::new();
        let mut binaries = Vec::new();
        let paths: BTreeSet<&String> = old.keys().chain(new.keys()).collect();
        for path in paths {
            let before = old.get(path);
            let after = new.get(path);
            let old_text = before.map(|bytes| str::from_utf8(bytes)).transpose();
            let new_text = after.map(|bytes| str::from_utf8(bytes)).transpose();
            let source = |text: Option<&str>| match text {
                Some(text) => parse(path, text),
                None => Ok(Arc::default()),
            };
            let is_deleted = after.is_none();
            if let (Ok(old_text), Ok(new_text)) = (old_text, new_text) {
                let file = FileChanges::new(path, source(old_text)?, source(new_text)?, is_deleted);
                files.insert(path.clone(), file);
            } else if !is_deleted && before != after {
                binaries.push(path.clone());
            }
        }
        Ok(Changes { files, binaries })
    }

    pub fn file(&mut self, name: &str) -> Result<&mut FileChanges> {
        let path = step::resolve_file(name, self.files.keys())?;
        Ok(self.files.get_mut(&path).expect("just found"))
    }

    /// How many lines of Rust are added, or removed.
    pub fn count(&self, mark: Mark) -> usize {
        self.files
            .values()
            .filter(|file| file.is_rust())
            .flat_map(|file| &file.rows)
            .filter(|row| row.mark == mark)
            .count()
    }
}

/// The diff of one text file. A `usize` that is called `row` or `part` indexes `rows` or `parts`.
#[derive(Clone)]
pub struct FileChanges {
    pub path: String,
    pub is_deleted: bool,
    pub old: Arc<Source>,
    pub new: Arc<Source>,
    pub rows: Vec<Row>,
    pub parts: Vec<Part>,
    /// Whether `old` is the reader's text after some temporary code, and not the step before.
    pub is_rewritten: bool,
}

/// An item with changes that are yet to be shown.
pub struct Pending {
    pub name: String,
    /// The first of them.
    pub row: Row,
    pub added: usize,
    pub removed: usize,
}

impl FileChanges {
    pub fn new(path: &str, old: Arc<Source>, new: Arc<Source>, is_deleted: bool) -> FileChanges {
        let Alignment { rows, parts } = align::align(&old, &new);
        FileChanges {
            path: path.to_owned(),
            is_deleted,
            old,
            new,
            rows,
            parts,
            is_rewritten: false,
        }
    }

    pub(super) fn is_rust(&self) -> bool {
        self.path.ends_with(".rs")
    }

    /// The parts that an item's name stands for.
    pub(super) fn parts_named(&self, name: &str) -> Result<Vec<usize>> {
        let pieces: Vec<&Piece> = self.parts.iter().map(|part| &part.piece).collect();
        select::find(&pieces, name)
    }

    /// The rows that are in the reader's file.
    pub(super) fn present_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&row| self.rows[row].is_present())
    }

    /// The file as a reader has it, who has made the changes shown so far.
    pub fn current(&self) -> String {
        self.present_rows()
            .flat_map(|row| [self.text(row), "\n"])
            .collect()
    }

    /// Whether the reader has any of a part.
    pub(super) fn reader_has(&self, part: &Part) -> bool {
        part.rows
            .clone()
            .any(|row| self.rows[row].is_present() && !self.text(row).is_empty())
    }

    /// The version that a row's line number refers to.
    pub fn source(&self, row: Row) -> &Arc<Source> {
        if row.mark == Mark::Removed {
            &self.old
        } else {
            &self.new
        }
    }

    pub fn text(&self, row: usize) -> &str {
        let row = self.rows[row];
        &self.source(row).lines[row.line]
    }

    pub fn pending_rows(&self, part: usize) -> impl Iterator<Item = usize> {
        self.parts[part]
            .rows
            .clone()
            .filter(|&row| self.rows[row].is_pending())
    }

    /// The directive that would show one item's changes.
    pub fn directive(&self, item: &str) -> String {
        let words = format!("{} {item}", step::short_path(&self.path));
        format!("{{{{#diff {}}}}}", words.trim_end())
    }

    /// The items whose changes are yet to be shown, in an order in which a page could show them.
    pub fn pending(&self) -> Vec<Pending> {
        let mut pending: Vec<Pending> = Vec::new();
        for part in 0..self.parts.len() {
            let Some(item) = self.pending_in(part) else {
                continue;
            };
            match pending.iter_mut().find(|other| other.name == item.name) {
                Some(same) => {
                    same.added += item.added;
                    same.removed += item.removed;
                }
                None => pending.push(item),
            }
        }
        // A block's name stands for all that is left in it, so it must come after its items.
        pending.sort_by_key(|item| self.parts_inside(&item.name).next().is_some());
        pending
    }

    fn pending_in(&self, part: usize) -> Option<Pending> {
        let Part { piece, mark, .. } = &self.parts[part];
        // The braces of a block that comes or goes are shown with its items.
        if matches!(piece.role, Role::Open | Role::Close) && *mark != Mark::Same {
            let mut items = self.parts_inside(&piece.name);
            if items.any(|item| self.pending_rows(item).next().is_some()) {
                return None;
            }
        }
        let rows: Vec<usize> = self.pending_rows(part).collect();
        let first_code = rows.iter().find(|&&row| !self.text(row).is_empty());
        let first = *first_code.or(rows.first())?;
        let is_added = |row: &&usize| self.rows[**row].mark == Mark::Added;
        let added = rows.iter().filter(is_added).count();
        Some(Pending {
            name: piece.name.clone(),
            row: self.rows[first],
            added,
            removed: rows.len() - added,
        })
    }

    /// The parts that a block, such as an `impl`, holds.
    fn parts_inside(&self, block: &str) -> impl Iterator<Item = usize> {
        (0..self.parts.len()).filter(move |&part| self.parts[part].piece.is_inside(block))
    }
}
