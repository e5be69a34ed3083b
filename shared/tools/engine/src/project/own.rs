//! The project of "On your own": a plain one from `cargo new`, with no task and no checks.

use std::path::Path;

use anyhow::{Result, ensure};

use super::create;
use crate::checkpoint;
use crate::folder::{self, Files, is_within};
use crate::repo::Repo;
use crate::step::{OWN_PROJECT, STAGES, Step};

/// Makes a new project of our code at a stage's checkpoint, or else as the stage begins.
pub fn start(repo: &Repo, stage: Step, checkpoint: Option<usize>, dir: &Path) -> Result<()> {
    ensure!(
        !is_within(dir, &repo.root),
        "inside the course's folder, Cargo would treat this project as part of the course. Put \
         it somewhere else, such as ../{OWN_PROJECT}"
    );
    let mut files = match checkpoint {
        Some(number) => checkpoint::before_and_after(repo, stage, number)?.1,
        None => stage.before_and_after(repo)?.0,
    };
    let lock = repo.read(&format!("{STAGES}/Cargo.lock"))?;
    files.insert("Cargo.lock".into(), lock.into_bytes());
    files.insert(".gitignore".into(), "/target\n".into());
    create(repo, dir, &files)
}

/// The reader's versions of those of our files that are outside `src`, such as `Cargo.toml`.
pub fn beside_src(dir: &Path, ours: &Files) -> Files {
    let mut files = Files::new();
    for path in ours.keys().filter(|path| !path.starts_with("src/")) {
        if let Ok(bytes) = std::fs::read(dir.join(path)) {
            folder::add_file(&mut files, path, bytes);
        }
    }
    files
}
