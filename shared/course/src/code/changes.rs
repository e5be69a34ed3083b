//! What a step changes, and how much of that a page has shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Source;
use super::align::{self, Alignment, Mark, Part, Row};
use super::outline::Role;
use crate::repo::Repo;
use crate::step::{self, Files, Step};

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

    /// `read` cuts a file into pieces, given its path and text.
    fn compare(
        old: &Files,
        new: &Files,
        read: impl Fn(&str, &str) -> Result<Arc<Source>>,
    ) -> Result<Changes> {
        let mut changes = Changes {
            files: BTreeMap::new(),
            binaries: Vec::new(),
        };
        for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let (before, after) = (old.get(path), new.get(path));
            let [Ok(old), Ok(new)] =
                [before, after].map(|bytes| bytes.map(|b| str::from_utf8(b)).transpose())
            else {
                changes
                    .binaries
                    .extend((after.is_some() && before != after).then(|| path.clone()));
                continue;
            };
            let source =
                |text: Option<&str>| text.map_or(Ok(Arc::default()), |text| read(path, text));
            let (is_deleted, old, new) = (new.is_none(), source(old)?, source(new)?);
            let file = FileChanges::new(path, old, new, is_deleted);
            changes.files.insert(path.clone(), file);
        }
        Ok(changes)
    }

    pub fn file(&mut self, name: &str) -> Result<&mut FileChanges> {
        let path = step::resolve_file(name, self.files.keys())?;
        Ok(self.files.get_mut(&path).expect("just found"))
    }

    /// How many lines of Rust are added, or removed.
    pub fn count(&self, mark: Mark) -> usize {
        let rust = self
            .files
            .values()
            .filter(|file| file.path.ends_with(".rs"));
        rust.flat_map(|file| &file.rows)
            .filter(|row| row.mark == mark)
            .count()
    }
}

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

    /// The file as a reader has it, who has made the changes shown so far.
    pub fn current(&self) -> String {
        let present = (0..self.rows.len()).filter(|&row| self.rows[row].is_present());
        present.flat_map(|row| [self.text(row), "\n"]).collect()
    }

    /// Whether the reader has any of a part.
    pub fn has(&self, part: &Part) -> bool {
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

    pub fn pending(&self) -> Vec<Pending> {
        let mut pending = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            // The braces of a block that comes or goes are shown with its items.
            let has_items = |other: (usize, &Part)| {
                other.1.piece.inside.as_ref() == Some(&part.piece.name)
                    && self.pending_rows(other.0).next().is_some()
            };
            let is_brace = matches!(part.piece.role, Role::Open | Role::Close);
            if is_brace && part.mark != Mark::Same && self.parts.iter().enumerate().any(has_items) {
                continue;
            }
            let rows: Vec<usize> = self.pending_rows(index).collect();
            if let Some(&first) = rows
                .iter()
                .find(|&&row| !self.text(row).is_empty())
                .or(rows.first())
            {
                let added = rows
                    .iter()
                    .filter(|&&row| self.rows[row].mark == Mark::Added)
                    .count();
                let (name, removed) = (part.piece.name.clone(), rows.len() - added);
                match pending
                    .iter_mut()
                    .find(|other: &&mut Pending| other.name == name)
                {
                    Some(same) => {
                        (same.added, same.removed) = (same.added + added, same.removed + removed)
                    }
                    None => pending.push(Pending {
                        name,
                        row: self.rows[first],
                        added,
                        removed,
                    }),
                }
            }
        }
        // A block's name stands for all that is left in it, so it must come after its items.
        let holds = |name: &String| {
            self.parts
                .iter()
                .any(|part| part.piece.inside.as_ref() == Some(name))
        };
        pending.sort_by_key(|item| holds(&item.name));
        pending
    }
}
