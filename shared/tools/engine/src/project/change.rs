//! The changes that can be made to a project: a new task, our code, newer checks and libraries.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use checker::check::{FOLDER, LIBRARIES};

use super::backups::{Backups, Kind, Replacement, SRC};
use super::handout::{self, Handout, README};
use super::progress::{self, Progress, Way};
use super::scaffold::CHECKS_TEST;
use super::{BACKUPS, Project, launcher, task_files};
use crate::assignment::Assignment;
use crate::folder::{Files, within};
use crate::repo::Repo;
use crate::task::checks;

/// A change that has been made, and what became of the learner's own files.
pub struct Change {
    pub kind: Kind,
    pub backup: PathBuf,
    /// If `src` was replaced: the backup with the learner's own work, which may be an earlier one.
    pub own_code: Option<PathBuf>,
    /// The other files that they wrote or changed, and that are now only in the backup.
    pub moved: Vec<String>,
    /// The old and new paths of their scenes whose names the new task uses.
    pub renamed: Vec<(String, String)>,
}

impl Change {
    /// Says where everything of the learner's is, with paths that count from `base`.
    pub fn describe(&self, base: &Path) -> String {
        let show = |path: &Path| {
            path.strip_prefix(base)
                .unwrap_or(path)
                .display()
                .to_string()
        };
        let backup = show(&self.backup);
        let mut sentences = Vec::new();
        match self.kind {
            Kind::Checks => sentences.push(format!(
                "The course has changed this step's checks, so your copies have been updated. The \
                 old ones are in {backup}."
            )),
            Kind::Libraries => sentences.push(format!(
                "This project's kit has been updated. The old one is in {backup}."
            )),
            Kind::Code | Kind::Task => {}
        }
        if let Some(code) = &self.own_code {
            sentences.push(format!("Your own code is safe in {}.", show(code)));
        }
        if !self.moved.is_empty() {
            let moved = self.moved.join(", ");
            sentences.push(format!(
                "These differed from ours, and are now in {backup}: {moved}."
            ));
        }
        for (old, new) in &self.renamed {
            sentences.push(format!(
                "A new check has the name of your {old}, so yours is now {new}."
            ));
        }
        sentences.join(" ")
    }
}

impl Project {
    pub fn backups(&self) -> Backups {
        Backups {
            dir: self.dir.clone(),
            root: self.dir.join(BACKUPS),
            code: SRC.into(),
        }
    }

    /// Goes on to an assignment. The learner's own scenes, and the rules that they have set aside,
    /// come too. `code`, if there is any, replaces theirs.
    pub fn move_on(
        &mut self,
        repo: &Repo,
        assignment: &Assignment,
        with_gaps: bool,
        code: Files,
    ) -> Result<Change> {
        let change = self.give_task(repo, Kind::Task, assignment, with_gaps, code)?;
        self.subject = assignment.subject.clone();
        Ok(change)
    }

    /// Puts this code in `src`, and moves the learner's place to match.
    pub fn catch_up(&self, repo: &Repo, mut code: Files, progress: &Progress) -> Result<Change> {
        code.insert(progress::FILE.into(), progress.to_bytes()?);
        self.replace(repo, Kind::Code, code, self.handout(repo)?)
    }

    /// Gives it our checks as they are today, if they have changed since it was given them.
    pub fn update_checks(&self, repo: &Repo) -> Result<Option<Change>> {
        let handout = self.handout(repo)?;
        let ours = within(FOLDER, checks::files(&self.subject.checks(repo)?)?);
        if handout.has_teachers_checks || handout.gave_checks(&ours) {
            return Ok(None);
        }
        let assignment = Assignment::new(repo, self.subject.clone(), None)?;
        let with_gaps = Way::of(&self.dir)? == Way::Gaps;
        let change = self.give_task(repo, Kind::Checks, &assignment, with_gaps, Files::new())?;
        Ok(Some(change))
    }

    /// Gives it today's checks and libraries, if it has others.
    pub fn update(&self, repo: &Repo) -> Result<Option<Change>> {
        if let Some(change) = self.update_checks(repo)? {
            return Ok(Some(change));
        }
        if !self.scaffold(repo)?.updates(&self.files())?.is_empty() {
            let handout = self.handout(repo)?;
            return self
                .replace(repo, Kind::Libraries, Files::new(), handout)
                .map(Some);
        }
        launcher::delete_old_note(&self.dir)?;
        Ok(None)
    }

    pub fn handout(&self, repo: &Repo) -> Result<Handout> {
        Handout::read(&self.files(), || {
            let with_gaps = Way::of(&self.dir)? == Way::Gaps;
            task_files(
                repo,
                &Assignment::new(repo, self.subject.clone(), None)?,
                with_gaps,
            )
        })
    }

    fn give_task(
        &self,
        repo: &Repo,
        kind: Kind,
        assignment: &Assignment,
        with_gaps: bool,
        code: Files,
    ) -> Result<Change> {
        let theirs = self.files();
        let mut files = task_files(repo, assignment, with_gaps)?;
        let old = self.handout(repo)?;
        let mut new = self.handout(repo)?;
        new.set_task(&files, assignment.changed_rule.is_some());
        if kind == Kind::Checks {
            // The learner's edits stay in any file that we have not changed.
            for (path, bytes) in &mut files {
                if old.gave(path, bytes) && *path != handout::order_path() {
                    *bytes = theirs.get(path).unwrap_or(bytes).clone();
                }
            }
        }
        let renamed = old.keep_own_checks(&theirs, &mut files);
        files.extend(code);
        let mut change = self.replace(repo, kind, files, new)?;
        change
            .moved
            .retain(|path| !renamed.iter().any(|(old, _)| old == path));
        change.renamed = renamed;
        Ok(change)
    }

    /// Writes `files`, and today's libraries, since our code and checks may need them. If `files`
    /// has anything in `src` or in `checks`, it replaces the whole of that folder.
    fn replace(
        &self,
        repo: &Repo,
        kind: Kind,
        mut files: Files,
        mut handout: Handout,
    ) -> Result<Change> {
        let place_of = |path: &String| match path.split_once('/') {
            Some((folder @ (SRC | FOLDER), _)) => folder.to_owned(),
            _ => path.clone(),
        };
        let mut undoable: BTreeSet<String> = files.keys().map(place_of).collect();
        match kind {
            Kind::Code => {}
            Kind::Task => undoable.extend([handout::FILE, progress::FILE].map(str::to_owned)),
            Kind::Checks | Kind::Libraries => undoable.clear(),
        }

        let theirs = self.files();
        let given = self.handout(repo)?;
        let scaffold = self.scaffold(repo)?;
        files.extend(scaffold.updates(&theirs)?);
        handout.add(&scaffold.replaceable_files(&theirs)?);
        files.insert(handout::FILE.into(), handout.to_bytes()?);
        if kind == Kind::Task {
            let progress = Progress::load(&self.dir)?.to_bytes()?;
            files.insert(progress::FILE.into(), progress);
        }
        let mut places: BTreeSet<String> = files.keys().map(place_of).collect();
        places.extend(theirs.keys().filter(|it| scaffold.is_obsolete(it)).cloned());
        places.insert(handout::VERSION_2_FILE.into());

        let is_lost = |(path, bytes): &(&String, &Vec<u8>)| match files.get(*path) {
            _ if !places.contains(&place_of(path)) => false,
            None => given.is_learners(path, bytes),
            Some(new) => {
                new != *bytes && is_task_or_library(path) && given.is_learners(path, bytes)
            }
        };
        let moved = theirs.iter().filter(is_lost).map(|(path, _)| path.clone());
        let moved: Vec<String> = moved.collect();

        let replaces_code = places.contains(SRC);
        let backups = self.backups();
        let backup = backups.replace(Replacement {
            kind,
            step: self.subject.step().map(|step| step.number),
            files,
            places,
            undoable: undoable.into_iter().collect(),
        })?;
        launcher::delete_old_note(&self.dir)?;
        Ok(Change {
            kind,
            backup,
            own_code: backups.own_code()?.filter(|_| replaces_code),
            // Catching up says where all of `src` is, and that is enough.
            moved: moved
                .into_iter()
                .filter(|it| kind != Kind::Code || !it.starts_with(SRC))
                .collect(),
            renamed: Vec::new(),
        })
    }
}

/// Whether a file is replaced outright. The manifest and the assets are merged with the learner's.
fn is_task_or_library(path: &str) -> bool {
    let is_library = path.starts_with(LIBRARIES) && path.matches('/').count() > 1;
    is_library || path.starts_with(FOLDER) || path == README || path == CHECKS_TEST
}
