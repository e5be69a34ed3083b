//! The work in hand, and all that `learn` can do to it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use checker::Profile;
use checker::check::{self, Check};

use super::position::{self, Position};
use super::progress::Way;
use crate::assignment::building::Site;
use crate::assignment::project::{self, Project};
use crate::assignment::scaffold::HOME;
use crate::assignment::task::Task;
use crate::assignment::{Assignment, checks, game_of, only_src};
use crate::cargo::{self, Build};
use crate::checkpoint::{self, Checkpoint};
use crate::repo::{self, Repo};
use crate::step::{self, Files, Step};

/// In the checkout, where changes to our copy of a step go when it is put back.
const STEP_BACKUPS: &str = ".backups";

#[derive(Clone)]
pub enum Work {
    /// A project that has a step to build.
    Started(Project, Way),
    /// Our copy of a step.
    Step(Step),
    /// Any other game on the kit.
    Own,
}

#[derive(Clone)]
pub struct Lesson {
    pub work: Work,
    /// Holds `src`. It is a full path.
    pub dir: PathBuf,
    /// None, unless the learner is typing along.
    pub checkpoints: Arc<Vec<Checkpoint>>,
    /// Our code before the first checkpoint, or else our answer.
    ours: Arc<Files>,
    builds_in_place: bool,
}

impl Lesson {
    /// A project gets today's libraries if it has others, and then the backup is returned too.
    pub fn of_project(repo: &Repo, dir: &Path) -> Result<(Lesson, Option<PathBuf>)> {
        let dir = repo::full_path(dir)?;
        let mut lesson = Lesson::new(Work::Own, dir.clone());
        if Project::is_own(&dir) {
            if dir.join(HOME).with_file_name("launcher").is_dir() {
                repo::save(&dir.join(HOME), format!("{}\n", repo.root.display()))?;
            }
            return Ok((lesson, None));
        }
        let (project, way) = (Project::open(repo, &dir)?, Way::of(&dir)?);
        let backup = project.update(repo)?;
        lesson.ours = only_src(project.step.files(repo)?).into();
        lesson.builds_in_place = Site::of(repo, &project)?.dir == dir;
        lesson.work = Work::Started(project, way);
        if way == Way::Checkpoints {
            lesson = lesson.typing_along(repo)?;
        }
        Ok((lesson, backup))
    }

    pub fn of_step(repo: &Repo, step: Step) -> Result<Lesson> {
        game_of(step)?;
        let mut lesson = Lesson::new(Work::Step(step), repo.path(&step.folder()));
        // It may have been broken already. Where there is no git, this is the best that is known.
        let mut ours = only_src(step.files(repo)?);
        for (path, bytes) in &mut ours {
            let mut git = Command::new("git");
            let shown = git
                .current_dir(&lesson.dir)
                .args(["show", &format!("HEAD:./{path}")])
                .output();
            if let Some(shown) = shown.ok().filter(|shown| shown.status.success()) {
                *bytes = shown.stdout;
            }
        }
        lesson.ours = ours.into();
        Ok(lesson)
    }

    /// The same work, as someone who types along has it.
    pub fn typing_along(&self, repo: &Repo) -> Result<Lesson> {
        let mut lesson = self.clone();
        if let Work::Started(project, way) = &mut lesson.work
            && self.checkpoints.is_empty()
        {
            *way = Way::Checkpoints;
            lesson.checkpoints = checkpoint::of_step(repo, project.step)?.into();
            lesson.ours = only_src(project.step.before_and_after(repo)?.0).into();
        }
        Ok(lesson)
    }

    /// The lesson afresh, if another command has changed the project's step or its way through.
    pub fn if_changed(&self, repo: &Repo) -> Result<Option<Lesson>> {
        match &self.work {
            Work::Started(project, way)
                if Project::open(repo, &self.dir)?.step != project.step
                    || Way::of(&self.dir)? != *way =>
            {
                Ok(Some(Lesson::of_project(repo, &self.dir)?.0))
            }
            _ => Ok(None),
        }
    }

    fn new(work: Work, dir: PathBuf) -> Lesson {
        Lesson {
            work,
            dir,
            checkpoints: Arc::default(),
            ours: Arc::default(),
            builds_in_place: true,
        }
    }

    pub fn step(&self) -> Option<Step> {
        match &self.work {
            Work::Started(project, _) => Some(project.step),
            Work::Step(step) => Some(*step),
            Work::Own => None,
        }
    }

    /// "GAME, step 4 of 7: TITLE".
    pub fn title(&self) -> String {
        match self.step() {
            Some(Step {
                game: Some(game),
                number,
            }) => {
                format!(
                    "{}, step {number} of {}: {}",
                    game.title(),
                    game.step_count(),
                    game.step_title(number)
                )
            }
            _ => format!(
                "Your own game, {}",
                self.dir.file_name().unwrap_or_default().display()
            ),
        }
    }

    /// A name for a folder of files that are about this work and no other.
    pub fn key(&self) -> String {
        let mut hash = DefaultHasher::new();
        (&self.dir, self.step().map(Step::name)).hash(&mut hash);
        format!("{:016x}", hash.finish())
    }

    /// Builds the game, and leaves its program in the folder `keep`, where no later build touches it.
    pub fn build(&self, repo: &Repo, keep: &Path, give_up: &AtomicBool) -> Result<Build> {
        let site = match &self.work {
            Work::Started(project, _) if !self.builds_in_place => Some(Site::of(repo, project)?),
            _ => None,
        };
        let mut cargo = cargo::command(&self.dir);
        cargo.arg("build");
        let mut build =
            cargo::build_unless(&mut site.as_ref().map_or(cargo, Site::command), give_up)?;
        if let Some(program) = build.programs.first_mut() {
            let kept = keep.join(program.file_name().unwrap_or_default());
            std::fs::create_dir_all(keep)?;
            // A link is quicker, but Windows would not let the next build replace a running program.
            if cfg!(windows) || std::fs::hard_link(&program, &kept).is_err() {
                std::fs::copy(&program, &kept)
                    .with_context(|| format!("cannot write {}", kept.display()))?;
            }
            *program = kept;
        }
        Ok(build)
    }

    pub fn checks(&self, repo: &Repo) -> Result<Vec<Check>> {
        match (&self.work, self.dir.join(check::FOLDER)) {
            (Work::Step(step), _) => checks::ours(repo, *step),
            (Work::Own, folder) if !folder.is_dir() => Ok(Vec::new()),
            (_, folder) => check::read_folder(&folder, &[]),
        }
    }

    /// Why a rule does not hold, in words.
    pub fn evidence(&self, check: &Check, ruling: &checker::judge::Ruling) -> String {
        // Only a project's owner can set an old rule aside, or has a folder to compare with ours.
        let step = self
            .step()
            .filter(|_| matches!(self.work, Work::Started(..)));
        let (step, folder) = (
            step.map(Step::name).unwrap_or_default(),
            self.dir.display().to_string(),
        );
        let style = checker::report::Style {
            step: &step,
            folder: Some(&folder),
            ..Default::default()
        };
        checker::report::evidence(check, ruling, &style)
    }

    /// Says which rules the learner has set aside, if any.
    pub fn set_aside(&self) -> String {
        checker::report::set_aside(&self.dir.join(check::FOLDER))
    }

    pub fn profile(&self) -> Profile {
        self.step()
            .and_then(|step| step.game)
            .map(|game| game.profile())
            .unwrap_or_default()
    }

    /// `None` unless the learner is typing along.
    pub fn position(&self) -> Result<Option<Position>> {
        if self.checkpoints.is_empty() {
            return Ok(None);
        }
        let programs = (0..=self.checkpoints.len()).map(|number| self.code_at(number));
        Ok(Some(position::find(&step::read_work(&self.dir)?, programs)))
    }

    fn code_at(&self, checkpoint: usize) -> &Files {
        checkpoint
            .checked_sub(1)
            .map_or(&self.ours, |index| &self.checkpoints[index].files)
    }

    /// A rule that our own code breaks at a checkpoint is no failure there.
    pub fn is_due(&self, check: &Check, position: Option<Position>) -> bool {
        match position
            .map(|at| at.checkpoint)
            .filter(|at| *at < self.checkpoints.len())
        {
            None => true,
            // Nothing is stored for the step before. What it taught, and still holds next, held there.
            Some(0) => {
                self.checkpoints[0].rules.contains(&check.name)
                    && check.first_step() < self.step().map(|step| step.number)
            }
            Some(at) => self.checkpoints[at - 1].rules.contains(&check.name),
        }
    }

    /// The checkpoint that is being worked on.
    pub fn goal(&self, position: Position, is_sound: bool) -> &Checkpoint {
        &self.checkpoints[position.done(is_sound).min(self.checkpoints.len() - 1)]
    }

    /// Our code to compare with, or to catch up to: at this checkpoint, or else for the whole step.
    pub fn our_code(&self, checkpoint: Option<usize>) -> Result<Files> {
        ensure!(
            self.step().is_some(),
            "this game is your own, so we have no code for it"
        );
        ensure!(
            checkpoint <= Some(self.checkpoints.len()),
            "there is no such checkpoint"
        );
        Ok(only_src(
            self.code_at(checkpoint.unwrap_or(self.checkpoints.len()))
                .clone(),
        ))
    }

    /// Hints on the step as a whole, from a nudge to a plan.
    pub fn hints(&self, repo: &Repo) -> Result<Vec<String>> {
        self.step()
            .map_or(Ok(Vec::new()), |step| Ok(Task::load(repo, step)?.hints))
    }

    /// Puts [`our_code`](Self::our_code) in place of theirs. Returns where theirs is now.
    pub fn catch_up(&self, repo: &Repo, checkpoint: Option<usize>) -> Result<PathBuf> {
        let ours = self.our_code(checkpoint)?;
        if let Work::Started(project, _) = &self.work {
            return project.catch_up(repo, ours);
        }
        let name = self.dir.file_name().unwrap_or_default().display();
        let mut places = (1..).map(|copy| repo.path(&format!("{STEP_BACKUPS}/{name}_{copy}")));
        let backup = places
            .find(|path| !path.exists())
            .expect("the numbers never end");
        project::write_all(&backup, &step::read_work(&self.dir)?)?;
        ours.iter()
            .try_for_each(|(path, bytes)| repo::write(&self.dir.join(path), bytes))?;
        Ok(backup)
    }

    /// The next step's lesson. Filling gaps replaces the code, and then the backup is returned too.
    pub fn go_on(&self, repo: &Repo) -> Result<(Lesson, Option<PathBuf>)> {
        let step = self
            .step()
            .context("this game is your own, so there is no next step")?;
        let next = Step {
            number: step.number + 1,
            ..step
        };
        if next.number > game_of(step)?.step_count() {
            bail!(
                "this is the game's last step. The book's \"Make it yours\" has more to try, and \
                 `cargo course learn --new` begins another game"
            );
        }
        let Work::Started(mut project, way) = self.work.clone() else {
            return Ok((Lesson::of_step(repo, next)?, None));
        };
        let (assignment, gaps) = (Assignment::new(repo, next, None)?, way == Way::Gaps);
        let code = if gaps {
            assignment.starting_code(repo, true)?
        } else {
            Files::new()
        };
        let backup = project.move_on(repo, &assignment, gaps, code)?;
        Ok((
            Lesson::of_project(repo, &self.dir)?.0,
            gaps.then_some(backup),
        ))
    }
}
