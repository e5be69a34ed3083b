//! A started project: a learner's own folder, which needs nothing from the checkout.

pub mod backups;
pub mod change;
mod git;
mod handout;
pub mod id;
mod launcher;
pub mod own;
pub mod progress;
pub mod scaffold;
pub(crate) mod transaction;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::check::{self, FOLDER, LIBRARIES, MARKER};

use crate::assignment::task_file::TaskFile;
use crate::assignment::{Assignment, readme};
use crate::cargo::{self, MANIFEST};
use crate::folder::{self, Files, is_within, within};
use crate::repo::Repo;
use crate::step::OWN_PROJECT;
use crate::subject::Subject;
use crate::task::{Task, checks};
use change::Change;
use handout::{Handout, README};
use scaffold::Scaffold;
pub use transaction::finish_interrupted;
use transaction::{Transaction, UNFINISHED};

/// Where a project keeps whatever a change has replaced.
pub const BACKUPS: &str = "backups";

#[derive(Clone)]
pub struct Project {
    pub dir: PathBuf,
    pub subject: Subject,
}

impl Project {
    /// Makes a project with this code, in a folder that is new or empty.
    pub fn start(
        repo: &Repo,
        assignment: &Assignment,
        with_gaps: bool,
        code: Files,
        dir: &Path,
    ) -> Result<Project> {
        let scaffold = Scaffold::of(repo, assignment.subject.game())?;
        let task = task_files(repo, assignment, with_gaps)?;
        let mut handout = Handout::default();
        handout.set_task(&task, assignment.changed_rule.is_some());
        handout.add(&scaffold.replaceable_files(&Files::new())?);
        let mut files = scaffold.files(repo)?;
        files.insert(handout::FILE.into(), handout.to_bytes()?);
        files.extend(task);
        files.extend(code);
        create(repo, dir, &files)?;
        Ok(Project {
            dir: dir.to_owned(),
            subject: assignment.subject.clone(),
        })
    }

    pub fn open(repo: &Repo, dir: &Path) -> Result<Project> {
        ensure!(dir.is_dir(), "there is no folder {}", dir.display());
        finish_interrupted(dir)?;
        ensure!(
            dir.join(MARKER).exists() || !is_on_your_own(dir),
            "{} is a project of \"On your own\", which has no task or checks. For our code at a \
             checkpoint, in a new folder, type `cargo course start stage3 NEW --checkpoint 2`, \
             with your own numbers",
            dir.display()
        );
        let name = check::read_text(&dir.join(MARKER)).ok().with_context(|| {
            format!(
                "{} is not a project that `cargo course start` made: it has no {MARKER}",
                dir.display()
            )
        })?;
        let subject = Subject::named(repo, name.trim()).context(MARKER)?;
        // From inside `src`, `..` would mean another folder once `src` had moved to the backups.
        let full = folder::full_path(dir)?;
        let is_below =
            std::env::current_dir().is_ok_and(|here| here != full && here.starts_with(&full));
        Ok(Project {
            dir: if is_below { full } else { dir.to_owned() },
            subject,
        })
    }

    /// The project that the current folder is in, as a path from there.
    pub fn around() -> Option<PathBuf> {
        let here = std::env::current_dir().ok()?;
        let up = here
            .ancestors()
            .position(|dir| dir.join(LIBRARIES).join("kit").is_dir())?;
        Some(if up == 0 {
            ".".into()
        } else {
            std::iter::repeat_n("..", up).collect()
        })
    }

    /// Whether a folder holds a game of the learner's own, which has no step to build.
    pub fn is_own(dir: &Path) -> bool {
        !dir.join(MARKER).is_file() && dir.join(MANIFEST).is_file()
    }

    /// Its task, in its teacher's words if it has any.
    pub fn task(&self, repo: &Repo) -> Result<Task> {
        let file = TaskFile::read(&self.dir.join(FOLDER), &self.subject)?;
        Ok(file.reword(self.subject.task(repo)?))
    }

    /// For the code that it can be given. The checks are ours, whatever the project has.
    pub fn assignment(&self, repo: &Repo) -> Result<Assignment> {
        let ours = Assignment::new(repo, self.subject.clone(), None)?;
        if !self.handout(repo)?.has_teachers_checks {
            return Ok(ours);
        }
        ours.with_task_in(&self.dir.join(FOLDER))
    }

    pub fn scaffold(&self, repo: &Repo) -> Result<Scaffold> {
        Scaffold::of(repo, self.subject.game())
    }

    /// All but its backups and what tools put there.
    pub fn files(&self) -> Files {
        folder::read_except(&self.dir, &[BACKUPS])
    }

    /// The dependencies that the learner has added, which marking does not supply.
    pub fn added_crates(&self, repo: &Repo) -> Result<Vec<String>> {
        let manifest = check::read_text(&self.dir.join(MANIFEST))?;
        let manifest = manifest.parse().context(MANIFEST)?;
        let mut added = scaffold::normal_dependencies(manifest);
        for folder in scaffold::package_folders(self.subject.game()) {
            let ours = scaffold::normal_dependencies(scaffold::read_manifest(repo, &folder)?);
            added.retain(|name| !ours.contains(name));
        }
        Ok(added)
    }

    pub fn has_current_libraries(&self, repo: &Repo) -> Result<bool> {
        let theirs = self.files();
        let ours = self.scaffold(repo)?.libraries;
        Ok(ours
            .iter()
            .all(|(path, ours)| theirs.get(path) == Some(ours)))
    }
}

/// Gives the project in a folder today's launcher and, if it has a step, today's checks and
/// libraries.
pub fn upgrade(repo: &Repo, dir: &Path) -> Result<Option<Change>> {
    if !Project::is_own(dir) {
        return Project::open(repo, dir)?.update(repo);
    }
    launcher::update(repo, dir)?;
    Ok(None)
}

/// Makes a folder that is new or empty into a project of these files.
pub fn create(repo: &Repo, dir: &Path, files: &Files) -> Result<()> {
    let is_ours = |entry: fs::DirEntry| entry.file_name().to_string_lossy().ends_with(UNFINISHED);
    let is_free = fs::read_dir(dir).map_or(!dir.exists(), |all| all.flatten().all(is_ours));
    ensure!(
        is_free,
        "{} is there already, and this command overwrites nothing. Name a new folder",
        dir.display()
    );
    for members in ["steps", "shared"] {
        ensure!(
            !is_within(dir, &repo.path(members)),
            "a project inside `{members}` would become part of the course. Put it somewhere \
             else, such as ../my_game"
        );
    }
    let dir = std::path::absolute(dir)?;
    let nearest = dir
        .ancestors()
        .find(|part| part.exists())
        .context("there is no such drive")?;
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let mut transaction = Transaction::new(nearest, &name, files)?;

    // Drops from the lock file what only the course needs. If it cannot, the first build does.
    let staged = transaction.staged();
    let mut prune = cargo::command(&repo.root);
    prune.args(["update", "--workspace", "--offline", "--manifest-path"]);
    let pruned = prune.arg(staged.join(MANIFEST)).output();
    if !pruned.is_ok_and(|output| output.status.success()) {
        folder::write(&staged.join("Cargo.lock"), &files["Cargo.lock"])?;
    }

    if nearest == dir {
        // A terminal may be in the empty folder, so it must stay the same folder.
        for entry in fs::read_dir(&staged)? {
            let name = entry?.file_name();
            transaction.add_move(&staged.join(&name), &dir.join(&name), &dir.join(&name));
        }
    } else {
        transaction.add_move(&staged, &dir, &dir);
    }
    transaction.commit()?;
    git::init(&dir);
    Ok(())
}

/// What changes from one step to the next: the README, the checks and the marker.
fn task_files(repo: &Repo, assignment: &Assignment, with_gaps: bool) -> Result<Files> {
    let mut files = within(FOLDER, checks::files(&assignment.checks)?);
    if let Some(teachers) = &assignment.changed_rule {
        files.extend(within(FOLDER, teachers.files.clone()));
    }
    files.insert(
        README.into(),
        readme::write(repo, assignment, with_gaps)?.into(),
    );
    files.insert(
        MARKER.into(),
        format!("{}\n", assignment.subject.name()).into(),
    );
    Ok(files)
}

/// Whether a folder holds the project that "On your own" has the reader make.
fn is_on_your_own(dir: &Path) -> bool {
    let name = format!("name = \"{OWN_PROJECT}\"");
    fs::read_to_string(dir.join("Cargo.toml")).is_ok_and(|text| text.contains(&name))
}
