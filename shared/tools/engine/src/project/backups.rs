//! Replaces a learner's files with a backup of each, and takes such a change back.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::transaction::Transaction;
use crate::folder::{self, Files, only_src};
use crate::hash::fnv1a;
use crate::repo::parse_toml;

pub const SRC: &str = "src";
/// In the backup of a change that can be undone.
const RECORD: &str = "change.toml";

/// What a change is for. Its name ends the name of its backup.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Catching up.
    Code,
    /// Going on to the next step.
    Task,
    Checks,
    Libraries,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Code => "code",
            Kind::Task => "task",
            Kind::Checks => "checks",
            Kind::Libraries => "libraries",
        }
    }
}

/// The format of [`RECORD`].
#[derive(Deserialize, Serialize)]
struct Record {
    /// A later change has a higher number.
    number: u32,
    kind: Kind,
    /// The files and folders to put back.
    places: Vec<String>,
    /// A hash of the code that the change supplied, if it replaced `src`.
    supplied: Option<String>,
    /// Whether the code that it replaced had the learner's own work in it.
    has_own_code: bool,
}

/// A change to make.
pub struct Replacement {
    pub kind: Kind,
    /// The number of the step that the work is at. A challenge or an exercise has none.
    pub step: Option<u32>,
    pub files: Files,
    /// The files and folders to replace. One that has nothing in `files` is only moved away.
    pub places: BTreeSet<String>,
    /// Those of them that undoing it puts back. With none, it cannot be undone.
    pub undoable: Vec<String>,
}

/// A change that has been taken back.
pub struct Undone {
    pub kind: Kind,
    pub has_restored_code: bool,
    /// Holds what the undoing replaced.
    pub backup: PathBuf,
}

impl Undone {
    /// Says what happened, with paths that count from `base`.
    pub fn describe(&self, base: &Path) -> String {
        let backup = self.backup.strip_prefix(base).unwrap_or(&self.backup);
        let what = match (self.kind, self.has_restored_code) {
            (Kind::Code, _) => "Your own code is back.",
            (_, true) => "You are back at the step before, with your own code.",
            (_, false) => "You are back at the step before. Your code is as it was.",
        };
        format!("{what} The replaced code is in {}.", backup.display())
    }
}

pub struct Backups {
    /// The folder that holds `src`.
    pub dir: PathBuf,
    /// The folder that holds the backups.
    pub root: PathBuf,
    /// The place, within `dir`, of the learner's code: [`SRC`], or the file of one exercise.
    pub code: String,
}

impl Backups {
    /// Returns the new backup.
    pub fn replace(&self, mut change: Replacement) -> Result<PathBuf> {
        let kind = change.kind;
        let at = change.step.map_or("your".into(), |it| format!("step{it}"));
        let backup = folder::unused_path(&self.root, &format!("{at}_{}", kind.name()));
        if !change.undoable.is_empty() {
            let replaces_code = change.places.contains(&self.code);
            let record = Record {
                number: self
                    .history()?
                    .first()
                    .map_or(1, |(_, last)| last.number + 1),
                kind,
                places: change.undoable,
                supplied: replaces_code.then(|| hash_of(&only_src(change.files.clone()))),
                has_own_code: replaces_code && self.has_own_code()?,
            };
            let text = toml_edit::ser::to_string(&record)?;
            change.files.insert(RECORD.into(), text.into());
        }
        let mut transaction = Transaction::new(&self.dir, kind.name(), &change.files)?;
        let staged = transaction.staged();
        for place in &change.places {
            self.plan(&mut transaction, &staged, place, &backup);
        }
        let record = backup.join(RECORD);
        transaction.add_move(&staged.join(RECORD), &record, &record);
        transaction.commit()?;
        Ok(backup)
    }

    /// Plans to give the work `source`'s version of a place, or none if that has none.
    fn plan(&self, transaction: &mut Transaction, source: &Path, place: &str, backup: &Path) {
        let current = self.dir.join(place);
        let kept = backup.join(place);
        if source.join(place).exists() {
            transaction.add_move(&source.join(place), &current, &kept);
        } else {
            transaction.add_move(&current, &kept, &kept);
        }
    }

    /// Whether `src` differs from the code that we last supplied.
    pub fn has_own_code(&self) -> Result<bool> {
        let history = self.history()?;
        let supplied = history.into_iter().find_map(|(_, record)| record.supplied);
        let mut code = folder::within(SRC, folder::read_except(&self.dir.join(SRC), &[]));
        code.retain(|path, _| path.starts_with(&self.code));
        Ok(supplied != Some(hash_of(&code)))
    }

    /// The latest backup of `src` that has the learner's own work in it.
    pub fn own_code(&self) -> Result<Option<PathBuf>> {
        let mut history = self.history()?.into_iter();
        let found = history.find(|(_, record)| record.has_own_code);
        Ok(found.map(|(backup, _)| backup.join(&self.code)))
    }

    /// The kind of change that [`undo`](Self::undo) would take back, if there is one.
    pub fn last_change(&self) -> Result<Option<Kind>> {
        Ok(self.history()?.first().map(|(_, record)| record.kind))
    }

    /// Whether undoing would replace code that the learner has written since.
    pub fn would_undo_replace_own_code(&self) -> Result<bool> {
        let history = self.history()?;
        let restores_code = history.first().is_some_and(|(_, it)| it.supplied.is_some());
        Ok(restores_code && self.has_own_code()?)
    }

    /// Takes the last change back. Several catch-ups with no typing between them count as one.
    pub fn undo(&self) -> Result<Undone> {
        let history = self.history()?;
        let (last_backup, last) = history.first().context("there is nothing to undo")?;
        let is_repeat = |pair: &&[(PathBuf, Record)]| {
            pair.iter().all(|(_, record)| record.kind == Kind::Code) && !pair[0].1.has_own_code
        };
        let changes = &history[..=history.windows(2).take_while(is_repeat).count()];

        let name = last_backup.file_name().unwrap_or_default().display();
        let backup = folder::unused_path(&self.root, &format!("{name}_undone"));
        let mut transaction = Transaction::new(&self.dir, "undo", &Files::new())?;
        // The earliest change's version of each place is the one to go back to.
        let mut sources = BTreeMap::new();
        for (source, record) in changes {
            sources.extend(record.places.iter().map(|place| (place, source)));
        }
        for (place, source) in &sources {
            touch_all(&source.join(place));
            self.plan(&mut transaction, source, place, &backup);
        }
        for (source, _) in changes {
            let spent = source.join("undone.toml");
            transaction.add_move(&source.join(RECORD), &spent, &spent);
        }
        transaction.commit()?;
        Ok(Undone {
            kind: last.kind,
            has_restored_code: last.supplied.is_some(),
            backup,
        })
    }

    /// The backups that can be put back, from the latest.
    fn history(&self) -> Result<Vec<(PathBuf, Record)>> {
        let mut history: Vec<(PathBuf, Record)> = Vec::new();
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let path = entry.path().join(RECORD);
            if let Ok(text) = checker::check::read_text(&path) {
                let record: Record = parse_toml(&path.display().to_string(), &text)?;
                // The learner may have moved their code back themselves.
                if record.supplied.is_none() || entry.path().join(SRC).is_dir() {
                    history.push((entry.path(), record));
                }
            }
        }
        history.sort_by_key(|(_, record)| std::cmp::Reverse(record.number));
        Ok(history)
    }
}

/// It is the same for the same code, whether or not the paths begin with `src/`.
fn hash_of(code: &Files) -> String {
    format!("{:016x}", fnv1a(code.values().flatten().copied()))
}

/// Gives the files in a folder today's date, or the learner's own `cargo run` would not rebuild
/// them.
fn touch_all(dir: &Path) {
    for file in folder::files_under(dir) {
        let file = File::options().append(true).open(dir.join(file));
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}
