//! What a step changes, and how much of that a page has shown.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::align::{self, Alignment, Mark, Part, Row};
use super::edit::{self, Edit};
use super::outline::Role;
use super::{Source, select};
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
        Changes::compare(&before, &after, Source::parse)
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
            let Alignment { rows, parts } = align::align(&old, &new);
            let file = FileChanges {
                path: path.clone(),
                is_deleted,
                old,
                new,
                rows,
                parts,
            };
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

pub struct FileChanges {
    pub path: String,
    pub is_deleted: bool,
    pub old: Arc<Source>,
    pub new: Arc<Source>,
    pub rows: Vec<Row>,
    pub parts: Vec<Part>,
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
    /// Only test plumbing and the manifest may be left to a chapter's closing fold.
    pub fn may_be_folded(&self) -> bool {
        self.path == "src/scene.rs" || self.path == "Cargo.toml"
    }

    /// The version that a row's line number refers to.
    pub fn source(&self, row: Row) -> &Source {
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

    fn pending_rows(&self, part: usize) -> impl Iterator<Item = usize> {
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

    /// Makes the changes to the named items, or to all, and returns them as edits for a reader.
    /// `with` picks out only the runs of changed lines that contain it.
    pub fn show(&mut self, names: &[String], with: Option<&str>) -> Result<Vec<Edit>> {
        let pieces: Vec<_> = self.parts.iter().map(|part| &part.piece).collect();
        let mut groups = Vec::new();
        for name in names {
            groups.push((
                format!("`{name}` in {}", self.path),
                select::find(&pieces, name)?,
            ));
        }
        if names.is_empty() {
            groups.push((self.path.clone(), (0..self.parts.len()).collect()));
        }
        let mut chosen = BTreeSet::new();
        for (what, parts) in groups {
            let rows: Vec<usize> = parts
                .iter()
                .flat_map(|&part| self.pending_rows(part))
                .collect();
            if rows.is_empty() {
                let mut all = parts
                    .iter()
                    .flat_map(|&part| &self.rows[self.parts[part].rows.clone()]);
                ensure!(
                    all.any(|row| row.done),
                    "this step does not change {what}; `quote` can show it"
                );
                bail!("the page has already shown every change to {what}");
            }
            chosen.extend(rows);
        }
        if let Some(text) = with {
            let rows: Vec<usize> = chosen.into_iter().collect();
            let runs = rows.chunk_by(|a, b| a + 1 == *b);
            let runs = runs.filter(|run| run.iter().any(|&row| self.text(row).contains(text)));
            chosen = runs.flatten().copied().collect();
            ensure!(
                !chosen.is_empty(),
                "no changed line that is left to show contains `{text}`"
            );
        }
        self.choose_braces(&mut chosen);
        Ok(edit::make(self, &chosen))
    }

    /// A new block's braces come with its first item, and an old block's go with its last.
    fn choose_braces(&self, chosen: &mut BTreeSet<usize>) {
        for (open, block) in self.parts.iter().enumerate().rev() {
            if block.piece.role != Role::Open || block.mark == Mark::Same {
                continue;
            }
            let is_close = |part: &Part| {
                (part.piece.role, &part.piece.name, part.mark)
                    == (Role::Close, &block.piece.name, block.mark)
            };
            let Some(close) = (open..self.parts.len()).find(|&i| is_close(&self.parts[i])) else {
                continue;
            };
            let items = (open + 1..close).filter(|&part| self.parts[part].mark == block.mark);
            let rows: Vec<usize> = items.flat_map(|part| self.pending_rows(part)).collect();
            let picked = rows.iter().filter(|row| chosen.contains(row)).count();
            if picked > 0 && (block.mark == Mark::Added || picked == rows.len()) {
                chosen.extend(self.pending_rows(open).chain(self.pending_rows(close)));
            }
        }
    }
}
