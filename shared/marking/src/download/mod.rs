//! Finding each student's work in what a school's system exports. This only ever reads.
//!
//! [`entry`] lists a folder or an archive without unpacking it. [`layout`] says whose each entry
//! is, and [`work`] finds the projects among one student's entries.

mod archive;
mod entry;
mod file_kind;
mod layout;
mod work;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use course::step::Files;

pub use entry::Fault;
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
    /// `not_work` are files and folders, such as an earlier run's results, to pass over.
    pub fn open(path: &Path, not_work: &[&Path]) -> Result<Download> {
        let name = path.display();
        let entries = list(path, not_work)?;
        ensure!(
            !entries.iter().any(|entry| entry.path == "src/main.rs"),
            "{name} is one project. Name the folder that holds the submissions, or use `check`"
        );
        let download = layout::sort(entries)?;
        ensure!(
            !download.submissions.is_empty(),
            "{name} has no folder or zip to mark"
        );
        Ok(download)
    }
}

fn list(path: &Path, not_work: &[&Path]) -> Result<Vec<entry::Entry>> {
    let name = path.display();
    if !path.is_file() {
        let listed = entry::list_folder(path, not_work);
        return listed.with_context(|| format!("cannot read the folder {name}"));
    }
    match archive::open(&entry::Entry::of_file(path)?, u64::MAX)? {
        Ok(entries) => Ok(entries),
        Err(fault) => bail!("{name}: {}", fault.reason()),
    }
}

/// The one project in a learner's folder or archive.
pub fn read_one(path: &Path) -> Result<Files> {
    let name = path.display();
    ensure!(path.exists(), "there is no folder {name}");
    let mut found = work::find(&list(path, &[])?, &Files::new())?;
    ensure!(found.len() == 1, "{name} holds several projects; name one");
    match found.remove(0).work {
        Ok(work) => Ok(work.files),
        Err(fault) => bail!("{name}: {}", fault.reason()),
    }
}
