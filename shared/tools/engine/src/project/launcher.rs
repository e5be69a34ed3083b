//! Migrates a project whose launcher found the course through a file in the project.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::BACKUPS;
use super::scaffold::{self, LAUNCHER};
use crate::folder;
use crate::repo::Repo;

/// It holds the path of someone's course folder, which must not be handed on with the project.
const OLD_NOTE: &str = "course/home.txt";

/// Deletes the old note, and its copies in the backups. Call it once the launcher is today's.
pub fn delete_old_note(dir: &Path) -> Result<()> {
    let backups = fs::read_dir(dir.join(BACKUPS)).into_iter().flatten();
    let backups = backups.flatten().map(|backup| backup.path());
    for folder in backups.chain([dir.to_owned()]) {
        let note = folder.join(OLD_NOTE);
        if note.is_file() {
            fs::remove_file(&note).with_context(|| format!("cannot delete {}", note.display()))?;
        }
    }
    Ok(())
}

/// Gives today's launcher to a game of the learner's own, which keeps all its other libraries.
pub fn update(repo: &Repo, dir: &Path) -> Result<()> {
    if !dir.join(LAUNCHER).is_dir() {
        return Ok(());
    }
    let theirs = folder::within(LAUNCHER, folder::read_except(&dir.join(LAUNCHER), &[]));
    for (path, bytes) in scaffold::launcher(repo)? {
        if theirs.get(&path) != Some(&bytes) {
            folder::save(&dir.join(path), bytes)?;
        }
    }
    delete_old_note(dir)
}
