//! A verdict, together with the learner's place in the chapter and what their live game does.

use std::sync::Arc;

use checker::check::Check;
use checker::judge::{self, Ruling};

use super::advice::Advice;
use super::review::Review;
use super::route::{OpenTurn, Place};
use super::unmet::Unmet;
use crate::checkpoint::turn::Turn;
use crate::diagnostic::Diagnostic;
use crate::unseen::Failure;
use crate::verdict::Verdict;

/// Every rule is always tried. But a rule that our own code breaks at the learner's checkpoint is
/// not due yet, and is no failure there.
#[derive(Clone, Default)]
pub struct Standing {
    /// Without the warnings that the learner's checkpoint expects.
    pub verdict: Verdict,
    /// There is none unless the learner is typing along.
    pub place: Option<Place>,
    /// Whoever shows the game keeps this up to date.
    pub live: Live,
    /// On the first compile error.
    pub advice: Option<Advice>,
    /// The place of each gap that is still marked TODO, such as `src/board.rs:57`.
    pub gaps: Vec<String>,
    /// Sentences on what was left out, or would go differently in marking.
    pub notes: Vec<String>,
    /// False while the learner's own tests or the unseen boards are still to run.
    pub is_complete: bool,
    /// Of the turn that this verdict is the first to pass.
    pub review: Option<Review>,
    /// Each turn that this verdict is the first to pass, after its checkpoint.
    pub(super) new_turns: Vec<(usize, Arc<Turn>)>,
    /// Why the open turn does not pass, if tests judge it.
    pub(super) test_shortfall: String,
    /// For an exercise that does not pass: what to do, and why it fails.
    pub(super) task: String,
    pub(super) exercise_failure: Option<(String, String)>,
    /// Whether an exercise or a challenge is still as it was handed out.
    pub(super) is_untouched: bool,
    /// For each check, whether it is due.
    pub(super) is_due: Vec<bool>,
    /// Whether there is a step to finish. A game of one's own, or our copy of a step, has none.
    pub(super) has_a_task: bool,
}

/// The state of the game in the learner's window.
#[derive(Clone, Default, PartialEq)]
pub enum Live {
    #[default]
    NotShown,
    Starting,
    Running,
    /// With what happened, in a line, and then any details.
    Stopped(String),
}

/// The one thing to attend to. The first that applies is chosen.
pub enum Finding<'a> {
    CompileError(&'a Diagnostic),
    Rule(&'a Check, &'a Ruling),
    Stopped(&'a str),
    /// What is wrong with the learner's own tests, or with an exercise, and the evidence.
    OwnTests(String, String),
    /// A turn that tests judge, and what it still lacks.
    TestTurn(&'a str),
    Unmet(&'a Unmet),
    Unseen(&'a Failure),
    /// The checkpoint to type next.
    ReadOn(usize),
    Pending,
    Warnings,
    /// Nothing is wrong, and there is no step to finish.
    NoTask,
    /// Nothing is wrong, but nothing could show whether the step was done.
    Unverified,
    Done,
}

impl Standing {
    pub(super) fn new(verdict: Verdict) -> Standing {
        Standing {
            verdict,
            ..Standing::default()
        }
    }

    fn due_rules(&self) -> impl Iterator<Item = (&Check, &Ruling)> {
        let rules = self.verdict.rules().zip(&self.is_due);
        rules.filter(|(_, is_due)| **is_due).map(|(rule, _)| rule)
    }

    /// How many rules apply so far.
    pub fn due(&self) -> usize {
        self.is_due.iter().filter(|is_due| **is_due).count()
    }

    /// How many rules are for later checkpoints.
    pub fn later(&self) -> usize {
        self.is_due.len() - self.due()
    }

    /// How many of the rules that are due hold.
    pub fn held(&self) -> usize {
        let rules = self.due_rules();
        rules.filter(|(_, ruling)| ruling.holds()).count()
    }

    /// The rule to work on, of those that are due.
    pub fn first_failure(&self) -> Option<(&Check, &Ruling)> {
        if let Some(index) = self
            .open_turn()
            .and_then(|open| open.failure)
            .filter(|it| self.is_due[*it])
        {
            return self.verdict.rules().nth(index);
        }
        let index = judge::first_failure(self.due_rules().map(|(_, ruling)| ruling))?;
        self.due_rules().nth(index)
    }

    pub fn open_turn(&self) -> Option<&OpenTurn> {
        self.place.as_ref()?.turn.as_ref()
    }

    pub fn finding(&self) -> Finding<'_> {
        let verdict = &self.verdict;
        let place = self.place.as_ref();
        let awaits_tests = self.open_turn().is_some_and(|it| it.turn.rule().is_none());
        let has_a_clue = verdict.has_a_telling_warning();
        if let Some(error) = verdict.first_error() {
            Finding::CompileError(error)
        } else if let Some((check, ruling)) = self.first_failure() {
            Finding::Rule(check, ruling)
        } else if let Live::Stopped(what) = &self.live {
            Finding::Stopped(what)
        } else if let Some((headline, evidence)) = self
            .exercise_failure
            .clone()
            .or(verdict.own_tests.describe())
        {
            Finding::OwnTests(headline, evidence)
        } else if awaits_tests && !self.is_complete {
            Finding::Pending
        } else if awaits_tests {
            Finding::TestTurn(&self.test_shortfall)
        } else if place.is_some_and(|it| !it.is_finished() && it.unmet.is_none()) && has_a_clue {
            Finding::Warnings
        } else if let Some(unmet) = place.and_then(|place| place.unmet.as_ref()) {
            Finding::Unmet(unmet)
        } else if let Some(failure) = verdict.unseen_failure() {
            Finding::Unseen(failure)
        } else if let Some(place) = place.filter(|place| !place.is_finished()) {
            Finding::ReadOn(place.goal)
        } else if !self.is_complete || self.live == Live::Starting {
            Finding::Pending
        } else if !verdict.warnings().is_empty() {
            Finding::Warnings
        } else if !self.has_a_task {
            Finding::NoTask
        } else if place.is_none() && verdict.is_only_visual {
            Finding::Unverified
        } else {
            Finding::Done
        }
    }

    /// Whether the learner may go on to the next step without being asked.
    pub fn is_finished(&self) -> bool {
        let is_fine = matches!(
            self.finding(),
            Finding::Warnings | Finding::NoTask | Finding::Unverified | Finding::Done
        );
        is_fine && self.place.as_ref().is_none_or(Place::is_finished)
    }
}
