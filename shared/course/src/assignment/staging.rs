//! Changing a project wholly or not at all, in spite of Ctrl-C or a full disk.
//!
//! The new files are first written to a folder aside. Only renaming, which needs no room and is
//! not interrupted, puts them in place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::repo;
use crate::step::Files;
use crate::system::Interrupts;

/// The end of the folder's name. Only a killed run leaves one, and the next run removes it.
pub const UNFINISHED: &str = ".course-unfinished";

pub struct Staging {
    pub dir: PathBuf,
    /// What to undo, from the last: each path that was made, and where it came from if it was moved.
    done: Vec<(PathBuf, Option<PathBuf>)>,
    interrupts: Interrupts,
}

impl Staging {
    /// Writes `files` under a hidden folder in `parent`.
    pub fn new(parent: &Path, name: &str, files: &Files) -> Result<Staging> {
        let dir = parent.join(format!(".{name}{UNFINISHED}"));
        let staging = Staging {
            dir,
            done: Vec::new(),
            interrupts: Interrupts::hold(),
        };
        let _ = fs::remove_dir_all(&staging.dir);
        write_all(&staging.dir, files).context("nothing was changed")?;
        Ok(staging)
    }

    /// Renames a file or folder, making the folders that lead to its new place.
    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        let missing = to.ancestors().skip(1);
        let missing: Vec<&Path> = missing
            .take_while(|dir| !dir.exists() && *dir != Path::new(""))
            .collect();
        for dir in missing.into_iter().rev() {
            fs::create_dir(dir)
                .with_context(|| format!("nothing was changed: cannot make {}", dir.display()))?;
            self.done.push((dir.to_owned(), None));
        }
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

    /// Keeps what has been renamed. Dropping this instead undoes it.
    pub fn finish(mut self) -> Result<()> {
        ensure!(!self.interrupts.came(), "stopped, and nothing was changed");
        self.done.clear();
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for (path, origin) in self.done.drain(..).rev() {
            let _ = match origin {
                Some(origin) => fs::rename(path, origin),
                None => fs::remove_dir(path),
            };
        }
        let _ = fs::remove_dir_all(&self.dir);
    }
}

pub fn write_all(dir: &Path, files: &Files) -> Result<()> {
    files
        .iter()
        .try_for_each(|(path, bytes)| repo::write(&dir.join(path), bytes))
}
