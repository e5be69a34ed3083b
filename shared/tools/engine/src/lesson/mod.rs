//! The work that a learner has open, and all that `learn`, the playground and `check` can do to it.
//!
//! [`watch`] notices a save, and [`judge`] gives the [`standing`]: the verdict, with the learner's
//! place on the chapter's [`route`]. [`summary`] puts that into words, with [`advice`] on a compile
//! error. [`help`] has the hints, and `actions` has the methods that change the work.

mod actions;
pub mod advice;
mod exercises;
mod findings;
pub mod help;
pub mod judge;
mod position;
pub mod review;
pub mod route;
pub mod standing;
mod statements;
pub mod summary;
mod turns;
pub mod unmet;
mod versions;
pub mod watch;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use checker::Profile;

use crate::assignment::Assignment;
use crate::build::project::Location;
use crate::checkpoint::turn::Turn;
use crate::done::Record;
use crate::exercise::{self, Exercise};
use crate::folder::{self, Files, only_src};
use crate::hash::hash;
use crate::practice::{self, Practice};
use crate::project::progress::{Bookmark, Progress, Way};
use crate::project::{self, Project};
use crate::repo::Repo;
use crate::step::Step;
use crate::subject::Subject;
use crate::task::{Task, game_of};
use route::{Place, Route};
use standing::Standing;

#[derive(Clone)]
pub enum Work {
    /// A project that has a step or a challenge to do.
    Started(Project, Way),
    /// Our copy of a step.
    Step(Step),
    /// Any other game on the kit.
    Own,
    Exercise(Practice),
}

#[derive(Clone)]
pub struct Lesson {
    pub work: Work,
    /// The folder that holds `src`, as a full path.
    pub dir: PathBuf,
    /// There is none unless the learner is typing along.
    pub route: Option<Arc<Route>>,
    /// The names of the exercises that the step's chapter leads to.
    exercises: Vec<String>,
    location: Location,
    unseen: judge::UnseenCache,
}

impl Lesson {
    /// Opens the project in a folder.
    pub fn of_project(repo: &Repo, dir: &Path) -> Result<Lesson> {
        let mut lesson = Lesson::without_chapter(repo, dir)?;
        if let Work::Started(project, Way::Checkpoints) = &lesson.work {
            let step = project.subject.step_for("checkpoints")?;
            lesson.route = Some(Route::of(repo, step)?.into());
        }
        if let Some(step) = lesson.step() {
            lesson.exercises = exercise::of_step(repo, step)?;
        }
        Ok(lesson)
    }

    pub fn of_exercise(practice: Practice) -> Result<Lesson> {
        let dir = practice.dir.clone();
        Lesson::new(Work::Exercise(practice), &dir, Location::in_place(&dir)?)
    }

    /// Like [`of_project`](Self::of_project), but with no checkpoints, so every rule is due.
    pub fn without_chapter(repo: &Repo, dir: &Path) -> Result<Lesson> {
        if Project::is_own(dir) {
            return Lesson::new(Work::Own, dir, Location::in_place(dir)?);
        }
        let mut project = Project::open(repo, dir)?;
        project.dir = folder::full_path(dir)?;
        let location = Location::of(repo, &project)?;
        Lesson::new(Work::Started(project, Way::of(dir)?), dir, location)
    }

    /// Opens our copy of a step.
    pub fn of_step(repo: &Repo, step: Step) -> Result<Lesson> {
        game_of(step)?;
        let dir = repo.path(&step.folder());
        project::finish_interrupted(&dir)?;
        Lesson::new(Work::Step(step), &dir, Location::in_place(&dir)?)
    }

    fn new(work: Work, dir: &Path, location: Location) -> Result<Lesson> {
        Ok(Lesson {
            work,
            dir: folder::full_path(dir)?,
            route: None,
            exercises: Vec::new(),
            location,
            unseen: Arc::default(),
        })
    }

    /// Opens the project again, if another command has changed its step or its way through.
    pub fn reload(&mut self, repo: &Repo) -> Result<()> {
        if let Work::Started(project, way) = &self.work
            && (Project::open(repo, &self.dir)?.subject.name() != project.subject.name()
                || Way::of(&self.dir)? != *way)
        {
            *self = Lesson::of_project(repo, &self.dir)?;
        }
        Ok(())
    }

    /// The exercise that is open, if the work is one.
    pub fn exercise(&self) -> Option<&Exercise> {
        match &self.work {
            Work::Exercise(practice) => Some(practice.exercise()),
            _ => None,
        }
    }

    /// Of the step, the challenge or the exercise. A game of the learner's own has none.
    pub fn name(&self) -> Option<String> {
        let of_exercise = self.exercise().map(|it| it.name.clone());
        of_exercise.or(self.subject().map(|it| it.name()))
    }

    /// The learner's code, as it is now.
    pub fn code(&self) -> Result<Files> {
        match &self.work {
            Work::Exercise(it) => Ok([(it.exercise().path(), it.read()?.into())].into()),
            _ => folder::read_work(&self.dir),
        }
    }

    /// An exercise, or a game of the learner's own, has none.
    pub fn subject(&self) -> Option<Subject> {
        match &self.work {
            Work::Started(project, _) => Some(project.subject.clone()),
            Work::Step(step) => Some(Subject::Step(*step)),
            Work::Own | Work::Exercise(_) => None,
        }
    }

    fn task(&self, repo: &Repo) -> Result<Option<Task>> {
        match &self.work {
            Work::Started(project, _) => project.task(repo).map(Some),
            _ => self.subject().map(|it| it.task(repo)).transpose(),
        }
    }

    pub fn step(&self) -> Option<Step> {
        self.subject()?.step()
    }

    fn profile(&self) -> Profile {
        self.subject().map(|it| it.profile()).unwrap_or_default()
    }

    /// "GAME, step 4 of 7: TITLE".
    pub fn title(&self) -> String {
        if let Some(exercise) = self.exercise() {
            return format!("Exercise {}: {}", exercise.name, exercise.title);
        }
        match self.subject() {
            Some(Subject::Step(Step {
                game: Some(game),
                number,
            })) => format!(
                "{}, step {number} of {}: {}",
                game.title(),
                game.step_count(),
                game.step_title(number)
            ),
            Some(subject) => subject.title(),
            None => {
                let name = self.dir.file_name().unwrap_or_default();
                format!("Your own game, {}", name.display())
            }
        }
    }

    /// The page of the book that goes with the work, within `book/src`, and any anchor.
    pub fn page(&self) -> (String, Option<String>) {
        match (self.subject(), self.exercise()) {
            (Some(subject), _) => subject.page(),
            (None, Some(it)) => (exercise::page(&it.topic), Some(it.name.clone())),
            (None, None) => ("kit/your-game.md".into(), None),
        }
    }

    /// A name for a folder of files that are about this work and no other.
    pub fn key(&self) -> String {
        let subject = self.subject().map(|it| it.name());
        format!("{:016x}", hash((&self.dir, subject)))
    }

    fn bookmark(&self) -> Result<Option<Bookmark>> {
        Ok(Progress::load(&self.dir)?.bookmark)
    }

    /// The learner's place before there is a verdict. There is none unless they are typing along.
    pub fn last_place(&self) -> Result<Option<Place>> {
        let Some(route) = &self.route else {
            return Ok(None);
        };
        let code = folder::read_work(&self.dir)?;
        Ok(Some(route.place(&code, self.bookmark()?, None)))
    }

    /// Stores the learner's place, so that a slip cannot lose it, and records what they have done.
    pub fn remember(&self, repo: &Repo, standing: &Standing) -> Result<()> {
        let is_done = standing.is_finished() && standing.is_complete && standing.has_a_task;
        let record = Record::of_course(repo);
        let id = self.exercise().map(Exercise::id);
        if let Some(id) = id.clone() {
            practice::passed(&self.dir).set(id, is_done);
        }
        if let Some(id) = id.or(self.subject().map(|it| it.id())).filter(|_| is_done) {
            record.set(id, true);
        }
        let Some(place) = &standing.place else {
            return Ok(());
        };
        let mut bookmark = place.bookmark.clone();
        let mut progress = Progress::load(&self.dir)?;
        // They may have asked for our code while this verdict was under way.
        if let Some(stored) = progress
            .bookmark
            .as_ref()
            .filter(|it| it.step == bookmark.step)
        {
            bookmark.seen_answers.extend(&stored.seen_answers);
        }
        for (checkpoint, turn) in &standing.new_turns {
            if !bookmark.seen_answers.contains(checkpoint) {
                record.set(turn.id.clone(), true);
            }
        }
        if progress.bookmark.as_ref() != Some(&bookmark) {
            progress.bookmark = Some(bookmark);
            progress.store(&self.dir)?;
        }
        Ok(())
    }

    /// As [`our_code`](Self::our_code), but without our answer to an exercise or an open turn.
    pub fn code_to_compare(&self, repo: &Repo, place: Option<&Place>) -> Result<Files> {
        if let Some(exercise) = self.exercise() {
            return Ok([(exercise.path(), exercise.starting_text(repo)?.into())].into());
        }
        let ours = self.our_code(repo, place.map(|place| place.goal))?;
        match self.hidden_turn(place) {
            Some(turn) => turn.untouched(ours),
            None => Ok(ours),
        }
    }

    /// The turn at the learner's goal, until they pass it or ask for our code.
    pub fn hidden_turn(&self, place: Option<&Place>) -> Option<&Arc<Turn>> {
        let Place { goal, bookmark, .. } = place?;
        let stored = self.bookmark().ok().flatten().unwrap_or_default();
        let is_known = bookmark.passed_turns.contains(goal) || stored.seen_answers.contains(goal);
        self.route.as_ref()?.turn_at(*goal).filter(|_| !is_known)
    }

    /// Our code to compare with, or to catch up to: at this checkpoint, or else for the whole step.
    pub fn our_code(&self, repo: &Repo, checkpoint: Option<usize>) -> Result<Files> {
        if let Some(exercise) = self.exercise() {
            return Ok([(exercise.path(), exercise.answer_text(repo)?.into())].into());
        }
        let subject = self.subject();
        let subject = subject.context("this game is your own, so we have no code for it")?;
        let Some(number) = checkpoint else {
            return match subject {
                Subject::Step(step) => committed_code(repo, step),
                other => Assignment::new(repo, other, None)?.answer(repo),
            };
        };
        let step = subject.step_for("checkpoints")?;
        let code = match &self.route {
            Some(route) => route.code_at(number).cloned(),
            None => Route::of(repo, step)?.code_at(number).cloned(),
        };
        code.context("there is no such checkpoint")
    }
}

/// A step's `src`. The learner may have changed our copy, so this asks git. Without git, the copy
/// is the best that is known.
fn committed_code(repo: &Repo, step: Step) -> Result<Files> {
    let mut code = only_src(step.files(repo)?);
    for (path, bytes) in &mut code {
        let mut git = Command::new("git");
        git.current_dir(repo.path(&step.folder()));
        git.args(["show", &format!("HEAD:./{path}")]);
        if let Ok(output) = git.output()
            && output.status.success()
        {
            *bytes = output.stdout;
        }
    }
    Ok(code)
}
