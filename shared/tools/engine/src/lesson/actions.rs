//! The actions that change a learner's work. Each makes a backup of what it replaces.

use anyhow::{Context, Result};

use super::{Lesson, Work};
use crate::assignment::Assignment;
use crate::folder::Files;
use crate::project::backups::{Backups, Kind, Replacement, SRC, Undone};
use crate::project::change::Change;
use crate::project::progress::{Bookmark, Progress, Way};
use crate::repo::Repo;

/// In the checkout. It has a folder of backups for our copy of each step.
const STEP_BACKUPS: &str = ".backups";

impl Lesson {
    pub fn backups(&self, repo: &Repo) -> Backups {
        let own = self.dir.join(crate::project::BACKUPS);
        let root = match &self.work {
            Work::Step(step) => repo.path(STEP_BACKUPS).join(step.name()),
            Work::Exercise(practice) => own.join(&practice.exercise().name),
            _ => own,
        };
        Backups {
            dir: self.dir.clone(),
            root,
            code: self.exercise().map_or(SRC.into(), |it| it.path()),
        }
    }

    /// Puts [`our_code`](Self::our_code) in place of theirs.
    pub fn catch_up(&self, repo: &Repo, checkpoint: Option<usize>) -> Result<Change> {
        let ours = self.our_code(repo, checkpoint)?;
        if let Work::Started(project, way) = &self.work {
            let progress = match project.subject.step().zip(checkpoint) {
                Some((step, number)) => Progress::at_checkpoint(*way, step, number),
                None => Progress::new(*way),
            };
            return project.catch_up(repo, ours, &progress);
        }
        self.replace_code(repo, ours)
    }

    /// Gives an exercise its starting text again.
    pub fn reset(&self, repo: &Repo) -> Result<Change> {
        self.exercise().context("only an exercise can be reset")?;
        self.replace_code(repo, self.code_to_compare(repo, None)?)
    }

    fn replace_code(&self, repo: &Repo, files: Files) -> Result<Change> {
        let backups = self.backups(repo);
        let backup = backups.replace(Replacement {
            kind: Kind::Code,
            step: self.step().map(|step| step.number),
            files,
            places: [backups.code.clone()].into(),
            undoable: vec![backups.code.clone()],
        })?;
        Ok(Change {
            kind: Kind::Code,
            backup,
            own_code: backups.own_code()?,
            moved: Vec::new(),
            renamed: Vec::new(),
        })
    }

    /// Whether [`go_on`](Self::go_on) would replace the learner's code.
    pub fn going_on_replaces_code(&self) -> bool {
        matches!(self.work, Work::Started(_, Way::Gaps))
    }

    /// Moves on to the next step or exercise. Only in a project does that change a file.
    pub fn go_on(&mut self, repo: &Repo) -> Result<Option<Change>> {
        if let Work::Exercise(practice) = &mut self.work {
            *practice = practice.next()?;
            return Ok(None);
        }
        let next = self.next_step()?;
        let Work::Started(mut project, _) = self.work.clone() else {
            *self = Lesson::of_step(repo, next)?;
            return Ok(None);
        };
        let assignment = Assignment::new(repo, next, None)?;
        let with_gaps = self.going_on_replaces_code();
        let code = if with_gaps {
            assignment.starting_code(repo, true)?
        } else {
            Files::new()
        };
        let change = project.move_on(repo, &assignment, with_gaps, code)?;
        *self = Lesson::of_project(repo, &self.dir)?;
        Ok(Some(change))
    }

    /// Fails, and says why, if there is nothing for [`go_on`](Self::go_on) to go on to.
    pub fn ensure_next(&self) -> Result<()> {
        match &self.work {
            Work::Exercise(practice) => practice.next().map(drop),
            _ => self.next_step().map(drop),
        }
    }

    /// The error says why there is none.
    pub fn next_step(&self) -> Result<crate::step::Step> {
        let subject = self.subject();
        subject
            .context("this game is your own, so there is no next step")?
            .next_step()
    }

    /// Takes back the last catch-up, or the last move to the next step.
    pub fn undo(&mut self, repo: &Repo) -> Result<Undone> {
        let undone = self.backups(repo).undo()?;
        self.reload(repo)?;
        Ok(undone)
    }

    /// Takes the learner's word that their game looks as the book says at a checkpoint.
    pub fn confirm(&self, checkpoint: usize) -> Result<()> {
        self.change_bookmark(|bookmark| bookmark.confirmed.insert(checkpoint))
    }

    /// Notes that the learner has seen our answer to a checkpoint's turn.
    pub fn see_answer(&self, checkpoint: usize) -> Result<()> {
        self.change_bookmark(|bookmark| bookmark.seen_answers.insert(checkpoint))
    }

    fn change_bookmark(&self, change: impl FnOnce(&mut Bookmark) -> bool) -> Result<()> {
        let place = self.last_place()?;
        let mut bookmark = place.context("you are not following the book")?.bookmark;
        change(&mut bookmark);
        let mut progress = Progress::load(&self.dir)?;
        progress.bookmark = Some(bookmark);
        progress.store(&self.dir)
    }
}
