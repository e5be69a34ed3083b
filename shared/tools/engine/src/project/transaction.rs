//! A transaction on files. It changes a project wholly or not at all, in spite of Ctrl-C, a full
//! disk or a killed process.
//!
//! The new files are first written to a hidden folder. A journal then lists the renames that put
//! them in place. If a rename fails, the earlier ones are undone. If the process is killed,
//! [`finish_interrupted`] does the rest later. Nothing of the learner's is ever deleted.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::folder::{self, Files};
use crate::process::SignalGuard;

/// The end of the hidden folder's name. Only a killed run leaves one.
pub const UNFINISHED: &str = ".course-unfinished";
const JOURNAL: &str = "journal.json";

#[derive(Deserialize, Serialize)]
struct Journal {
    name: String,
    moves: Vec<Move>,
}

/// The paths count from the transaction's parent folder, so that folder can be moved.
#[derive(Deserialize, Serialize)]
struct Move {
    from: PathBuf,
    to: PathBuf,
    /// Where to keep anything that is at `to` already.
    backup: PathBuf,
}

pub struct Transaction {
    parent: PathBuf,
    hidden: PathBuf,
    journal: Journal,
    signals: SignalGuard,
}

impl Transaction {
    /// Writes `files` under a hidden folder in `parent`.
    pub fn new(parent: &Path, name: &str, files: &Files) -> Result<Transaction> {
        finish_interrupted(parent)?;
        let transaction = Transaction {
            parent: parent.to_owned(),
            hidden: parent.join(format!(".{name}{UNFINISHED}")),
            journal: Journal {
                name: name.to_owned(),
                moves: Vec::new(),
            },
            signals: SignalGuard::install(),
        };
        let _ = fs::remove_dir_all(&transaction.hidden);
        fs::create_dir_all(transaction.staged())
            .map_err(Into::into)
            .and_then(|()| folder::write_all(&transaction.staged(), files))
            .context("nothing was changed")?;
        Ok(transaction)
    }

    /// The folder that holds the new files.
    pub fn staged(&self) -> PathBuf {
        self.hidden.join("files")
    }

    /// Plans to rename a file or a folder. Anything that is in its way goes to `backup`.
    pub fn add_move(&mut self, from: &Path, to: &Path, backup: &Path) {
        let relative = |path: &Path| path.strip_prefix(&self.parent).unwrap_or(path).to_owned();
        self.journal.moves.push(Move {
            from: relative(from),
            to: relative(to),
            backup: relative(backup),
        });
    }

    /// Makes the planned moves. Dropping the transaction instead changes nothing.
    pub fn commit(self) -> Result<()> {
        ensure!(
            !self.signals.was_interrupted(),
            "stopped, and nothing was changed"
        );
        let _lock = self.write_journal().context("nothing was changed")?;
        self.journal.apply(&self.parent)?;
        Ok(fs::remove_file(self.hidden.join(JOURNAL))?)
    }

    /// The lock tells another process that this one is still alive.
    fn write_journal(&self) -> Result<File> {
        let draft = self.hidden.join("draft");
        let mut file = File::create(&draft)?;
        file.lock()?;
        file.write_all(&serde_json::to_vec(&self.journal)?)?;
        fs::rename(draft, self.hidden.join(JOURNAL))?;
        Ok(file)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.hidden);
    }
}

/// Completes a transaction that was killed part of the way through. Returns its name.
pub fn finish_interrupted(parent: &Path) -> Result<Option<String>> {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let path = entry.path().join(JOURNAL);
        let is_ours = entry.file_name().to_string_lossy().ends_with(UNFINISHED);
        if is_ours && let Ok(mut file) = File::open(&path) {
            file.lock()?;
            if !path.exists() {
                continue;
            }
            let mut json = String::new();
            file.read_to_string(&mut json)?;
            let journal: Journal = serde_json::from_str(&json)?;
            journal.apply(parent)?;
            fs::remove_dir_all(entry.path())?;
            return Ok(Some(journal.name));
        }
    }
    Ok(None)
}

impl Journal {
    /// Makes each move that has not been made yet, or else none of them.
    fn apply(&self, parent: &Path) -> Result<()> {
        let mut renames = Renames::default();
        for step in &self.moves {
            let from = parent.join(&step.from);
            let to = parent.join(&step.to);
            if from.symlink_metadata().is_err() {
                continue;
            }
            if to.symlink_metadata().is_ok() {
                renames.back_up(&to, &parent.join(&step.backup))?;
            }
            renames.rename(&from, &to)?;
        }
        renames.done.clear();
        Ok(())
    }
}

/// Renames that are undone when this is dropped.
#[derive(Default)]
struct Renames {
    /// Each path that was made, and where it came from if it was moved.
    done: Vec<(PathBuf, Option<PathBuf>)>,
}

impl Renames {
    /// A file is linked where it can be, so that there is no moment with no `Cargo.toml`.
    fn back_up(&mut self, path: &Path, backup: &Path) -> Result<()> {
        let name = backup.file_name().unwrap_or_default().to_string_lossy();
        let backup = folder::unused_path(backup.parent().unwrap_or(backup), &name);
        self.make_parents(&backup)?;
        if fs::hard_link(path, &backup).is_err() {
            return self.rename(path, &backup);
        }
        self.done.push((backup, Some(path.to_owned())));
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.make_parents(to)?;
        fs::rename(from, to).with_context(|| {
            format!(
                "nothing was changed: cannot move {} to {}; is it open somewhere?",
                from.display(),
                to.display()
            )
        })?;
        self.done.push((to.to_owned(), Some(from.to_owned())));
        Ok(())
    }

    fn make_parents(&mut self, path: &Path) -> Result<()> {
        let is_missing = |dir: &&Path| !dir.exists() && *dir != Path::new("");
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
        for dir in missing.into_iter().rev() {
            fs::create_dir(dir)
                .with_context(|| format!("nothing was changed: cannot make {}", dir.display()))?;
            self.done.push((dir.to_owned(), None));
        }
        Ok(())
    }
}

impl Drop for Renames {
    fn drop(&mut self) {
        for (path, origin) in self.done.drain(..).rev() {
            let _ = match origin {
                Some(origin) => fs::rename(path, origin),
                None => fs::remove_dir(path),
            };
        }
    }
}

#[test]
fn a_transaction_that_is_killed_after_any_move_is_finished_later() {
    let text = |path: &str, text: &str| (path.to_owned(), text.as_bytes().to_vec());
    let theirs = Files::from([text("src/main.rs", "theirs"), text("step", "1")]);
    let ours = Files::from([text("src/main.rs", "ours"), text("step", "2")]);
    let mut expected = folder::within("old", theirs.clone());
    expected.extend(ours.clone());
    for renames_made in 0..=4 {
        let project = tempfile::tempdir().unwrap();
        let dir = project.path();
        folder::write_all(dir, &theirs).unwrap();
        let mut transaction = Transaction::new(dir, "task", &ours).unwrap();
        let mut renames = Vec::new();
        for place in ["src", "step"] {
            let new = transaction.staged().join(place);
            let backup = dir.join("old").join(place);
            transaction.add_move(&new, &dir.join(place), &backup);
            renames.extend([(dir.join(place), backup), (new, dir.join(place))]);
        }
        transaction.write_journal().unwrap();
        fs::create_dir(dir.join("old")).unwrap();
        for (from, to) in &renames[..renames_made] {
            fs::rename(from, to).unwrap();
        }
        // A killed process cleans nothing up.
        transaction.hidden = dir.join("elsewhere");
        drop(transaction);

        assert_eq!(finish_interrupted(dir).unwrap().as_deref(), Some("task"));
        assert_eq!(folder::read_program(dir).unwrap(), expected);
        assert_eq!(finish_interrupted(dir).unwrap(), None);
    }
}
