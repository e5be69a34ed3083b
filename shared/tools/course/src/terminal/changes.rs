//! The letters that change a learner's project: when to ask first, and what to say afterwards.

use anyhow::{Context, Result, ensure};
use engine::lesson::standing::{Finding, Standing};
use engine::lesson::watch::Watcher;
use engine::project::backups::Kind;

use super::layout::Part;
use super::mode::{Action, Mode, Question};
use super::{Session, scratch_for, wording};
use crate::console::Style;

impl Session<'_> {
    fn ask(&mut self, text: String, yes: &'static str, action: Action) -> Result<()> {
        ensure!(
            self.has_keyboard,
            "confirming that needs a terminal. Use `cargo course catch-up`, `next` or `undo`"
        );
        self.mode = Mode::Asking(Question {
            text,
            yes,
            action,
            is_yes_chosen: false,
        });
        Ok(())
    }

    pub(super) fn offer_catch_up(&mut self) -> Result<()> {
        let goal = self.goal();
        self.lesson.our_code(self.repo, goal)?;
        let name = wording::goal_name(&self.lesson, goal);
        let text = format!("Replace your code with ours for {name}? Yours goes to a backup.");
        self.ask(text, "Replace it", Action::CatchUp(goal))
    }

    pub(super) fn offer_reset(&mut self) -> Result<()> {
        let text = "Begin this exercise again? Your work on it goes to a backup.";
        self.ask(text.into(), "Begin again", Action::Reset)
    }

    pub(super) fn offer_next(&mut self) -> Result<()> {
        self.lesson.ensure_next()?;
        let is_pending = |it: &Standing| matches!(it.finding(), Finding::Pending);
        ensure!(
            !self.standing.as_ref().is_some_and(is_pending),
            "wait for the results"
        );
        let mut text = String::new();
        // An exercise may be skipped, and nothing is lost.
        let may_skip = self.lesson.exercise().is_some();
        if !may_skip && !self.standing.as_ref().is_some_and(Standing::is_finished) {
            text += "This step is not finished. ";
        }
        if self.lesson.going_on_replaces_code() {
            text += "The next step's code will replace yours, which goes to a backup. ";
        }
        if text.is_empty() {
            self.perform(Action::GoOn);
            return Ok(());
        }
        self.ask(text + "Go on?", "Go on", Action::GoOn)
    }

    /// Straight after a change, one key takes it back. Later, that may be a slip of the finger.
    pub(super) fn offer_undo(&mut self) -> Result<()> {
        let backups = self.lesson.backups(self.repo);
        let kind = backups.last_change()?.context("there is nothing to undo")?;
        let replaces_own_code = backups.would_undo_replace_own_code()?;
        let is_offered = self.screen.text_of(Part::Notice).contains(wording::UNDO);
        if is_offered && !replaces_own_code {
            self.perform(Action::Undo);
            return Ok(());
        }
        let mut text = String::from(match kind {
            Kind::Code => "Put back the code that you had before you caught up?",
            _ => "Go back to the step before?",
        });
        if replaces_own_code {
            text += " What you have typed since goes to a backup.";
        }
        self.ask(text, "Undo", Action::Undo)
    }

    pub(super) fn offer_confirm(&mut self) -> Result<()> {
        match self.standing.as_ref().map(Standing::finding) {
            Some(Finding::Unmet(unmet)) => self.perform(Action::Confirm(unmet.checkpoint)),
            Some(Finding::ReadOn(goal)) => {
                let text = format!("Does your game do what the book shows at checkpoint {goal}?");
                return self.ask(text, "It does", Action::Confirm(goal));
            }
            _ => anyhow::bail!("there is no checkpoint to confirm"),
        }
        Ok(())
    }

    pub(super) fn perform(&mut self, action: Action) {
        if let Err(why) = self.try_to_perform(action) {
            self.reply(&format!("Not possible: {why:#}."));
        }
        // Our own change to the files must not count as a save, which would clear the reply.
        self.watcher = Watcher::of(&self.lesson);
        self.request_build();
        self.show_last_place();
    }

    fn try_to_perform(&mut self, action: Action) -> Result<()> {
        let dir = &self.lesson.dir.clone();
        let step = self.lesson.step();
        let notice = match action {
            Action::Confirm(checkpoint) => return self.lesson.confirm(checkpoint),
            Action::CatchUp(goal) => {
                let change = self.lesson.catch_up(self.repo, goal)?.describe(dir);
                let name = wording::goal_name(&self.lesson, goal);
                format!("You have our code for {name}. {change}\n{}", wording::UNDO)
            }
            Action::Reset => {
                let change = self.lesson.reset(self.repo)?.describe(dir);
                format!(
                    "The exercise is as it was at the start. {change}\n{}",
                    wording::UNDO
                )
            }
            Action::GoOn if self.lesson.exercise().is_some() => {
                self.lesson.go_on(self.repo)?;
                self.screen.show(Part::Notice, "", Style::Plain);
                String::new()
            }
            Action::GoOn => {
                let change = self.lesson.go_on(self.repo)?;
                let moved = change.map(|it| it.describe(dir)).unwrap_or_default();
                if moved.is_empty() {
                    self.reply("This is the next step. Your code is as you left it.");
                    moved
                } else {
                    format!(
                        "Going on to this step moved some of your files. {moved}\n{}",
                        wording::UNDO
                    )
                }
            }
            Action::Undo => {
                let undone = self.lesson.undo(self.repo)?;
                format!("{}\n{}", undone.describe(dir), wording::DISMISS)
            }
        };
        if !notice.is_empty() {
            self.screen.show(Part::Notice, &notice, Style::Bold);
        }
        if self.lesson.step() != step {
            // Each step has a game of its own.
            self.close_windows();
            self.program = None;
            self.scratch = scratch_for(self.repo, &self.lesson)?;
        }
        Ok(())
    }
}
