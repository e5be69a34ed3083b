//! A chapter's checkpoints as a route to follow, and the learner's place on it.
//!
//! A checkpoint is ticked when its rules hold and its turn passes. If no rule shows what it adds,
//! the code must also have all of its changes, or else the learner must confirm it. Number 0 is the
//! step before.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use checker::check::Check;
use checker::judge::{Outcome, Ruling};

use super::unmet::Unmet;
use super::versions::{Typed, Versions};
use crate::checkpoint::claim::Sight;
use crate::checkpoint::record::{self, Record, Warning};
use crate::checkpoint::turn::Turn;
use crate::checkpoint::{self, Checkpoint};
use crate::code::select;
use crate::folder::Files;
use crate::project::progress::Bookmark;
use crate::repo::Repo;
use crate::step::Step;
use crate::task::{Task, checks};
use crate::verdict::Verdict;

pub struct Route {
    pub checkpoints: Vec<Checkpoint>,
    /// The rules that judge a turn, and that a project does not have.
    pub(super) exact_rules: Vec<Check>,
    step: Step,
    records: Vec<Record>,
    versions: Versions,
}

#[derive(Clone)]
pub struct Place {
    pub bookmark: Bookmark,
    /// How many checkpoints there are.
    pub total: usize,
    /// The checkpoint being worked on, from 1.
    pub goal: usize,
    /// The earliest checkpoint that the code has come to, and lacks a change of.
    pub unmet: Option<Unmet>,
    /// The latest that it lacks a change of, even if a rule judges that one. It may explain a
    /// failure.
    pub differs: Option<Unmet>,
    /// The turn that the code has come to, and has yet to pass.
    pub turn: Option<OpenTurn>,
    /// The number that the code has come to, ticked or not.
    at: usize,
    /// That, or the next if the learner has begun to type it.
    horizon: usize,
}

#[derive(Clone)]
pub struct OpenTurn {
    pub checkpoint: usize,
    pub turn: Arc<Turn>,
    /// Whether the learner is known to have written something in it.
    pub is_attempted: bool,
    /// As [`Route::failure_of_turn`] gives it.
    pub failure: Option<usize>,
}

impl Place {
    pub fn is_finished(&self) -> bool {
        self.bookmark.ticked.len() == self.total
    }
}

impl Route {
    pub fn of(repo: &Repo, step: Step) -> Result<Route> {
        let checkpoints = checkpoint::of_step(repo, step)?;
        let mut exact_rules = checks::of_chapter(repo, step)?;
        exact_rules.retain(Check::is_exact);
        let mut own_functions = BTreeSet::new();
        for step in std::iter::successors(Some(step), |step| step.previous()) {
            let gaps = Task::load(repo, step)?.gaps.into_iter();
            own_functions.extend(gaps.map(|gap| select::last_segment(&gap.item).to_owned()));
        }
        // Too many types have one, for its name to say which is meant.
        own_functions.remove("new");
        Ok(Route {
            versions: Versions::new(step.before_and_after(repo)?.0, &checkpoints, own_functions),
            records: record::load(repo, step)?,
            checkpoints,
            exact_rules,
            step,
        })
    }

    pub fn code_at(&self, number: usize) -> Option<&Files> {
        self.versions.code.get(number)
    }

    pub fn turn_at(&self, number: usize) -> Option<&Arc<Turn>> {
        self.versions.turns.get(number)?.as_ref()
    }

    fn last(&self) -> usize {
        self.checkpoints.len()
    }

    /// Code that does not compile, or that has no verdict yet, keeps the place that it had.
    pub fn place(&self, code: &Files, saved: Option<Bookmark>, verdict: Option<&Verdict>) -> Place {
        let typed = &self.versions.compare(code);
        let saved = saved.filter(|it| it.step == self.step.name() && it.reached <= self.last());
        let mut bookmark = saved.unwrap_or_default();
        bookmark.step = self.step.name();
        let Some(verdict) = verdict.filter(|it| it.first_error().is_none()) else {
            return self.place_without_verdict(typed, bookmark);
        };
        self.advance(typed, verdict, &mut bookmark);
        let mut at = bookmark.reached.max(typed.nearest.0);
        // Where a turn is all that there is to type, it begins when the last checkpoint is done.
        if at < self.last()
            && (at == bookmark.reached || !self.versions.is_only_a_turn(at + 1))
            && typed.has_most_of(at + 1)
        {
            at += 1;
        }
        self.place_at(at, typed, verdict, bookmark)
    }

    fn place_without_verdict(&self, typed: &Typed, bookmark: Bookmark) -> Place {
        let at = bookmark.reached.max(typed.nearest.0);
        let is_all_typed =
            at == bookmark.reached || (self.turn_at(at).is_none() && typed.unmet(at, at).is_none());
        let goal = (at + usize::from(is_all_typed)).min(self.last());
        let is_open = !bookmark.ticked.contains(&goal);
        Place {
            goal,
            turn: self.open_turn(typed, goal, None).filter(|_| is_open),
            total: self.last(),
            bookmark,
            unmet: None,
            differs: None,
            at,
            horizon: at,
        }
    }

    /// Moves `reached` to the furthest checkpoint that the code passes.
    fn advance(&self, typed: &Typed, verdict: &Verdict, bookmark: &mut Bookmark) {
        let (nearest, last_nearest) = typed.nearest;
        // One slip cannot do this. The learner has gone back to older code on purpose.
        if last_nearest + 1 < bookmark.reached {
            bookmark.reached = nearest;
            bookmark.passed_turns.retain(|number| *number <= nearest);
        }
        for number in bookmark.reached + 1..=self.last() {
            let is_next = number == bookmark.reached + 1 || number <= nearest;
            let is_typed = is_next && typed.unmet(number, typed.horizon(number)).is_none();
            if (is_typed || self.is_excused(number, verdict, bookmark))
                && self.has_passed_tests(number, number, typed, bookmark)
                && all_hold(verdict, |check| self.has_rule(number, check))
            {
                bookmark.reached = number;
            }
        }
    }

    /// Decides the ticks afresh, for code that has come as far as `at`.
    fn place_at(
        &self,
        at: usize,
        typed: &Typed,
        verdict: &Verdict,
        mut bookmark: Bookmark,
    ) -> Place {
        let horizon = typed.horizon(at);
        let ticked_before = std::mem::take(&mut bookmark.ticked);
        let mut unmet = None;
        let mut turn = None;
        for number in 1..=at {
            let is_kept = |check: &Check| (number..=horizon).all(|it| self.has_rule(it, check));
            let has_passed_tests = self.has_passed_tests(number, at, typed, &bookmark);
            let passes = all_hold(verdict, |it| self.is_about(number, it) && is_kept(it))
                && has_passed_tests;
            let lacks = typed
                .unmet(number, horizon)
                .filter(|_| !self.is_excused(number, verdict, &bookmark));
            if passes && number <= bookmark.reached && lacks.is_none() {
                bookmark.ticked.insert(number);
            }
            // A mistake in a turn may break only older rules.
            let is_stuck = number > bookmark.reached && !all_hold(verdict, is_kept);
            let is_behind = number <= bookmark.reached && has_passed_tests;
            if (!passes || is_stuck) && !is_behind && !bookmark.passed_turns.contains(&number) {
                turn = turn.or_else(|| self.open_turn(typed, number, Some(verdict)));
            }
            unmet = unmet.or(lacks);
        }
        let mut goal = if bookmark.ticked.len() == at {
            at + 1
        } else {
            horizon
        };
        if let Some(open) = &turn {
            goal = open.checkpoint;
            // An unfinished turn may break old rules, and that undoes no earlier work.
            bookmark.ticked.extend(ticked_before.range(..goal));
        }
        let differs = (1..=at).rev().find_map(|it| typed.unmet(it, horizon));
        Place {
            goal: goal.min(self.last()),
            turn,
            total: self.last(),
            bookmark,
            unmet: unmet.map(|it| typed.explain(it, at)),
            differs: differs.map(|it| typed.explain(it, at)),
            at,
            horizon,
        }
    }

    fn open_turn(
        &self,
        typed: &Typed,
        checkpoint: usize,
        verdict: Option<&Verdict>,
    ) -> Option<OpenTurn> {
        let turn = self.turn_at(checkpoint)?.clone();
        Some(OpenTurn {
            checkpoint,
            is_attempted: typed.has_attempted(&turn),
            failure: verdict.and_then(|it| self.failure_of_turn(checkpoint, it)),
            turn,
        })
    }

    /// The index of the first failing rule that is about a checkpoint's turn. An older rule may
    /// fail too, but its hint is about something else.
    pub fn failure_of_turn(&self, checkpoint: usize, verdict: &Verdict) -> Option<usize> {
        let has_failed = |it: &Ruling| {
            !matches!(
                it.outcome,
                Outcome::Holds | Outcome::NotRun | Outcome::OtherSize(_)
            )
        };
        let mut rules = verdict.rules();
        rules.position(|(check, ruling)| has_failed(ruling) && self.is_about(checkpoint, check))
    }

    /// Whether a rule should hold by now.
    pub fn is_due(&self, check: &Check, place: &Place) -> bool {
        self.has_rule(place.at, check) && self.has_rule(place.horizon, check)
    }

    /// The warnings that our own code has at a place.
    pub fn expected_warnings(&self, place: &Place) -> Vec<&Warning> {
        let numbers = (place.at..=place.horizon).filter(|number| *number > 0);
        let records = numbers.flat_map(|number| self.records.get(number - 1));
        records.flat_map(|record| &record.warnings).collect()
    }

    /// Whether our code at a number keeps a rule.
    fn has_rule(&self, number: usize, check: &Check) -> bool {
        if number == self.last() {
            return true;
        }
        // Nothing is stored for the step before. Its rules are the old ones that hold next.
        let is_old = check.first_step() < Some(self.step.number);
        let rules = &self.checkpoints[number.max(1) - 1].rules;
        rules.contains(&check.name) && (number > 0 || is_old)
    }

    /// Whether a checkpoint makes a rule hold, or its turn is judged by that rule.
    fn is_about(&self, number: usize, check: &Check) -> bool {
        let is_judge = self
            .turn_at(number)
            .is_some_and(|it| it.rule() == Some(&check.name));
        is_judge || (self.has_rule(number, check) && !self.has_rule(number - 1, check))
    }

    /// Tests are run later than rules, so the bookmark has the result of a turn that they judge.
    /// If the chapter has deleted its test again by `at`, a turn need only have been written.
    fn has_passed_tests(
        &self,
        number: usize,
        at: usize,
        typed: &Typed,
        bookmark: &Bookmark,
    ) -> bool {
        let Some(turn) = self.turn_at(number).filter(|it| it.rule().is_none()) else {
            return true;
        };
        bookmark.passed_turns.contains(&number)
            || (turn.lacks_its_test(&self.versions.code[at]) && typed.has_attempted(turn))
    }

    /// Whether a checkpoint's lines need not be typed, since a rule or the learner vouches for it.
    fn is_excused(&self, number: usize, verdict: &Verdict, bookmark: &Bookmark) -> bool {
        let is_seen = match &self.checkpoints[number - 1].claim.sight {
            Sight::Rule(name) => verdict.checks.iter().any(|check| check.name == *name),
            _ => false,
        };
        is_seen || bookmark.confirmed.contains(&number)
    }
}

fn all_hold(verdict: &Verdict, is_needed: impl Fn(&Check) -> bool) -> bool {
    let mut rules = verdict.rules();
    rules.all(|(check, ruling)| ruling.holds() || !is_needed(check))
}
