//! A learner's own folder of exercises. It is a Cargo package, so that rust-analyzer works in it.
//!
//! [`judge`] gives the verdict on one exercise.

pub mod judge;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::cargo::MANIFEST;
use crate::done::Record;
use crate::exercise::{self, Exercise};
use crate::folder;
use crate::repo::Repo;

/// In the folder: the exercises that passed when they were last judged.
const PASSED: &str = "course/passed.txt";
/// In the checkout: the folder that was last used.
const LAST_FOLDER: &str = ".last-practice";
const USUAL_NAME: &str = "my_exercises";
const MANIFEST_START: &str = "\
# `cargo course practise` writes this file. Each exercise is a test: `cargo test --test NAME`.
[package]
name = \"exercises\"
edition = \"2024\"

[workspace]
";
const MAIN: &str = "\
fn main() {
    println!(\"In the course folder, type: cargo course practise\");
}
";

/// The exercise that a learner has open, and those that they have asked to do.
#[derive(Clone)]
pub struct Practice {
    pub dir: PathBuf,
    /// The open one is the first.
    queue: Vec<Arc<Exercise>>,
}

/// The folder that was used last, or else a new one beside the course.
pub fn usual_folder(repo: &Repo) -> PathBuf {
    let last = checker::check::read_text(&repo.records.join(LAST_FOLDER))
        .map(|path| PathBuf::from(path.trim_end()));
    let beside = repo.root.parent().unwrap_or(&repo.root).join(USUAL_NAME);
    last.ok().filter(|dir| dir.is_dir()).unwrap_or(beside)
}

/// If the checkout is read-only, the folder is not remembered, and that is no error.
pub fn remember_folder(repo: &Repo, dir: &Path) {
    let _ = folder::save(
        &repo.records.join(LAST_FOLDER),
        format!("{}\n", dir.display()),
    );
}

pub fn passed(dir: &Path) -> Record {
    Record::at(dir.join(PASSED))
}

impl Practice {
    /// Opens the exercise of this name. For a topic, a step or no name, it opens the first of their
    /// exercises that is not done. The folder is made, or gets any exercise that it lacks.
    pub fn open(repo: &Repo, dir: &Path, name: Option<&str>) -> Result<Practice> {
        let all = exercise::all(repo)?;
        let queue = match name {
            Some(name) => exercise::select(repo, name)?,
            None => all.clone(),
        };
        let first = queue
            .first()
            .context("that step has no exercises")?
            .name
            .clone();
        fill(repo, dir, &all)?;
        let dir = folder::full_path(dir)?;
        let mut practice = Practice { dir, queue };
        if name != Some(&first) {
            let index = practice.first_undone(0).unwrap_or(0);
            practice.queue.rotate_left(index);
        }
        Ok(practice)
    }

    pub fn exercise(&self) -> &Exercise {
        &self.queue[0]
    }

    pub fn read(&self) -> Result<String> {
        let text = checker::check::read_text(&self.dir.join(self.exercise().path()))?;
        Ok(folder::clean(&text))
    }

    fn first_undone(&self, from: usize) -> Option<usize> {
        let passed = passed(&self.dir).all();
        (from..self.queue.len()).find(|&index| !passed.contains(&self.queue[index].id()))
    }

    /// The next exercise that is not done. One that was skipped comes round again at the end.
    pub fn next(&self) -> Result<Practice> {
        let index = self.first_undone(1).context(
            "you have done the other exercises that you asked for. `cargo course practise --list` \
             shows them all",
        )?;
        let mut next = self.clone();
        next.queue.rotate_left(index);
        Ok(next)
    }

    /// How many of the exercises that were asked for are done.
    pub fn tally(&self) -> String {
        let passed = passed(&self.dir).all();
        let done = self.queue.iter().filter(|it| passed.contains(&it.id()));
        format!(
            "Exercises that pass: {} of {}.",
            done.count(),
            self.queue.len()
        )
    }
}

/// It never replaces an exercise that is there.
fn fill(repo: &Repo, dir: &Path, all: &[Arc<Exercise>]) -> Result<()> {
    let is_empty = dir
        .read_dir()
        .map_or(!dir.exists(), |mut entries| entries.next().is_none());
    ensure!(
        is_empty || dir.join(PASSED).is_file(),
        "{} is not a folder of exercises, and this command overwrites nothing. Name a new folder \
         with --dir",
        dir.display()
    );
    let add = |path: &str, text: &dyn Fn() -> Result<String>| {
        let file = dir.join(path);
        if file.exists() {
            Ok(())
        } else {
            folder::save(&file, text()?)
        }
    };
    add(PASSED, &|| Ok(String::new()))?;
    add("src/main.rs", &|| Ok(MAIN.into()))?;
    add(".gitignore", &|| Ok("/target\n/backups\n".into()))?;
    add(MANIFEST, &|| Ok(MANIFEST_START.into()))?;
    let old = checker::check::read_text(&dir.join(MANIFEST))?;
    let mut manifest = old.clone();
    for exercise in all {
        let path = exercise.path();
        add(&path, &|| exercise.starting_text(repo))?;
        if !manifest.contains(&path) {
            manifest += &format!(
                "\n[[test]]\nname = \"{}\"\npath = \"{path}\"\n",
                exercise.name
            );
        }
    }
    if manifest != old {
        folder::save(&dir.join(MANIFEST), manifest)?;
    }
    Ok(())
}
