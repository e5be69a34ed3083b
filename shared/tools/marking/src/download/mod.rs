//! Finding each student's work in what a school's system exports. This only ever reads.
//!
//! [`entry`] lists a folder or an archive without unpacking it. [`layout`] says whose each entry
//! is, and [`work`] finds the projects among one student's entries.

mod archive;
mod entry;
mod fault;
mod file_kind;
mod file_names;
mod layout;
mod work;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use engine::folder::Files;

pub use fault::Fault;
pub use layout::{Owner, System};
pub use work::{Found, Work};

/// All that one student handed in.
pub struct Submission {
    pub owner: Owner,
    entries: Vec<entry::Entry>,
}

impl Submission {
    /// Every project in it: usually one, and never none. `known` is the code of our answer, which
    /// tells a changed file from any other. It is an error only if this computer is at fault.
    pub fn read(&self, known: &Files) -> Result<Vec<Found>> {
        work::find(&self.entries, known)
    }
}

pub struct Download {
    /// In the order of their names.
    pub submissions: Vec<Submission>,
    /// The files that are neither code nor an archive, and belong to no one.
    pub skipped: Vec<String>,
}

impl Download {
    /// Skips the `excluded` files and folders, such as an earlier run's results.
    pub fn open(path: &Path, excluded: &[&Path]) -> Result<Download> {
        let name = path.display();
        let entries = list(path, excluded)?;
        ensure!(
            !entries.iter().any(|entry| entry.path == "src/main.rs"),
            "{name} is one project. Name the folder that holds the submissions, or use `check`"
        );
        let download = layout::group_by_owner(entries)?;
        ensure!(
            !download.submissions.is_empty(),
            "{name} has no folder or zip to mark"
        );
        Ok(download)
    }
}

fn list(path: &Path, excluded: &[&Path]) -> Result<Vec<entry::Entry>> {
    let name = path.display();
    if !path.is_file() {
        let listed = entry::list_folder(path, excluded);
        return listed.with_context(|| format!("cannot read the folder {name}"));
    }
    archive::open(&entry::Entry::of_file(path)?, u64::MAX).with_context(|| name.to_string())
}

/// The one project in a learner's folder or archive.
pub fn read_one(path: &Path) -> Result<Files> {
    let name = path.display();
    ensure!(path.exists(), "there is no folder {name}");
    let mut found = work::find(&list(path, &[])?, &Files::new())?;
    ensure!(found.len() == 1, "{name} holds several projects; name one");
    let work = found.remove(0).work.with_context(|| name.to_string())?;
    Ok(work.files)
}
