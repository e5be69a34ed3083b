//! Marks each thing that the task asks for, by the checks that test it.

use anyhow::Result;
use checker::judge::Outcome;
use engine::folder::Files;
use engine::names::count;

use super::trial::{Tally, Trial};
use super::{Scored, Scorer};
use crate::likeness::Lines;
use crate::mark::Handout;
use crate::score::{PartScore, Score};

/// What a wrong part earns, if nearly all of its checks pass.
const FOR_RESULTS: f64 = 0.6;
/// The share of what was earned that is lost by breaking every rule that the handout passed.
const FOR_BREAKING_ALL: f64 = 0.5;
/// Work is mostly written if it adds this share of as many lines as our answer does.
const MOSTLY_WRITTEN: f64 = 0.7;
/// A mark under this share is a surprise, for work that is mostly written or passes every check.
const LOW_MARK: f64 = 0.6;

impl Scorer<'_> {
    /// Work earns nothing for the checks that its `handout` passes untouched.
    pub(super) fn by_rule(&self, work: &Files, trial: &Trial, handout: &Handout) -> Result<Scored> {
        let is_given = |&check: &usize| handout.mark.holds(check);
        let mut score = Score::default();
        for rule in &self.scheme.rules {
            let checks = rule.checks.iter().copied().filter(|it| !is_given(it));
            let counts = |check| trial.holds(check) && !trial.passes_by_rote(check);
            let passed: Tally = checks.clone().map(counts).collect();
            if passed.of == 0 {
                continue;
            }
            let mut part = PartScore {
                title: rule.title.clone(),
                weight: self.scheme.weight(&rule.name, rule.weight),
                earned: 1.0,
                reason: "right".into(),
            };
            if passed.right < passed.of {
                part.earned = FOR_RESULTS * passed.share();
                part.reason = format!("passes {} of {}", passed.right, count(passed.of, "rule"));
                let fault = match checks.clone().find(|&check| !trial.holds(check)) {
                    Some(check) => self.failure(trial, check),
                    None => "passes the scenes in `checks`, but not others like them.".into(),
                };
                let cause = format!("{}. Your game {fault}", rule.title);
                score.causes.push(cause);
            }
            score.parts.push(part);
        }

        let given = (0..self.assignment.checks.len()).filter(is_given);
        let kept: Tally = given.clone().map(|check| trial.holds(check)).collect();
        if let Some(check) = given.clone().find(|&check| !trial.holds(check)) {
            let broken = count(kept.of - kept.right, "rule");
            let lost = score.share() * FOR_BREAKING_ALL * (1.0 - kept.share());
            score.deduct(lost, format!("Breaks {broken} that the handout passed"));
            let fault = self.failure(trial, check);
            let cause = format!("Something that worked is broken. Your game {fault}");
            score.causes.push(cause);
        }
        let passes_every_check = trial.outcomes.iter().all(Outcome::holds);
        if passes_every_check {
            let unseen = trial.on_boards(&*self.baseline(&handout.mark.code)?, None);
            let wrong = format!("{} of {}", unseen.of - unseen.right, unseen.of);
            let lost = score.share() - unseen.share();
            score.deduct(lost, format!("Wrong on {wrong} unseen boards"));
        }
        if let Some(cause) = one_cause(trial) {
            score.causes = vec![cause];
        } else if score.causes.is_empty() {
            let cause =
                "Your game passes every rule, but is wrong on a board that you have not seen.";
            score.causes.push(cause.into());
        }

        let start = Lines::of(&handout.mark.code);
        let added = |code| Lines::of(code).without(&start).count() as f64;
        let parts = score.parts.iter();
        let partly_right = parts.filter(|part| part.earned > 0.0 && part.earned < 1.0);
        let doubt = if score.share() >= LOW_MARK {
            None
        } else if passes_every_check {
            Some("It passes every check but fails many unseen boards, so it may answer by rote")
        } else if partly_right.count() > 1 || added(work) >= MOSTLY_WRITTEN * added(self.ours) {
            Some("One fault may have cost several parts")
        } else {
            None
        };
        Ok((score, doubt.map(str::to_owned)))
    }
}

/// The cause, if every check that fails does so by a panic or by being stopped.
fn one_cause(trial: &Trial) -> Option<String> {
    let mut failures = trial.outcomes.iter().filter(|outcome| !outcome.holds());
    let first = failures.next()?;
    let is_cut_short = |outcome: &Outcome| {
        outcome.is_runaway() || matches!(outcome, Outcome::Panics(_) | Outcome::NotRun)
    };
    (is_cut_short(first) && failures.all(is_cut_short)).then(|| checker::report::finding(first))
}
