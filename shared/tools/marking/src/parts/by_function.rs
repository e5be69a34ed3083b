//! Marks each function that the handout leaves empty, with ours standing in for the others.

use anyhow::{Context, Result};
use engine::folder::Files;
use engine::names::count;
use engine::task::gaps::{self, Gap, Judge};

use super::function::Function;
use super::trial::{Tally, Trial};
use super::{FunctionPart, Scored, Scorer};
use crate::likeness::fingerprint;
use crate::score::{PartScore, Score};

/// What a wrong function earns for its results, if nearly all of them are right.
const FOR_RESULTS: f64 = 0.5;
/// What a wrong function earns for using the fields, constants and functions that the job needs.
const FOR_METHOD: f64 = 0.3;
/// What a table of answers earns, if nearly all of its results are right.
const FOR_A_TABLE: f64 = 0.3;
const BY_ROTE: &str = "answers by rote";
const NOT_WRITTEN: &str = "not written";
/// A function has the method if it uses this share of the names that ours does.
const MIN_NAMES: f64 = 0.5;
/// With this many more literals than ours has, a function is a table of answers.
const TABLE_LITERALS: usize = 4;

impl Scorer<'_> {
    /// It is `None` if our functions do not fit the rest of their code. `as_it_is` is the trial of
    /// the work itself, if that compiles.
    pub(super) fn by_function(
        &self,
        work: &Files,
        as_it_is: Option<&Trial>,
    ) -> Result<Option<Scored>> {
        let Some(rest) = self.with_ours_but(None, work) else {
            return Ok(None);
        };
        // A version that is the work itself is not built again.
        let trial_of = |code: &Files| {
            if code == work {
                Ok(as_it_is.cloned())
            } else {
                self.trial(code)
            }
        };
        let of_the_rest = if fingerprint(&rest) == fingerprint(self.ours) {
            Some(Trial::clone(&*self.baseline(self.ours)?))
        } else {
            trial_of(&rest)?
        };
        let Some(of_the_rest) = &of_the_rest else {
            return Ok(None);
        };
        let mut checks = 0..self.assignment.checks.len();
        let ours_breaks =
            |check| as_it_is.is_some_and(|it| it.holds(check)) && !of_the_rest.holds(check);
        if checks.any(ours_breaks) {
            return Ok(None);
        }

        let mut score = Score::default();
        for function in &self.scheme.functions {
            let (part, cause) = self.mark_function(function, work, of_the_rest, trial_of)?;
            score.parts.push(part);
            score.causes.extend(cause);
        }
        let by_rote = score.parts.iter().find(|part| part.reason == BY_ROTE);
        let doubt = by_rote.map(|part| format!("`{}` seems to answer by rote", part.title));
        if of_the_rest.is_right {
            // If every function is right beside ours, they are wrong only together.
            return Ok((!score.causes.is_empty()).then_some((score, doubt)));
        }
        let (rest_score, rest_doubt) = self.by_rule(&rest, of_the_rest, &self.handouts[0])?;
        let lost = score.share() * (1.0 - rest_score.share());
        score.deduct(lost, "A fault outside these functions");
        score.causes.push(
            "There is a fault outside the functions that the handout left empty. Look at what \
             else you changed, such as a constant."
                .into(),
        );
        score.causes.extend(rest_score.causes);
        Ok(Some((score, doubt.or(rest_doubt))))
    }

    /// For work that passes everything. No check can test some functions, such as those that only
    /// the picture needs, so the work may pass with one of those still empty.
    pub(super) fn by_written_functions(&self, work: &Files) -> Scored {
        let mut score = Score::default();
        let mut doubt = None;
        for function in &self.scheme.functions {
            let gap = &function.gap;
            let Some(empty) = Function::find(work, gap).filter(|it| self.is_empty(it, gap)) else {
                score.parts.push(self.part(function, 1.0, "right"));
                continue;
            };
            let part = self.part(function, 0.0, NOT_WRITTEN);
            if part.weight > 0.0 {
                let cause = format!("`{}`, in {}, is not written yet.", gap.item, empty.path);
                score.causes.push(cause);
                // The student may have done its job somewhere else.
                doubt = Some(format!("It passes, but `{}` is not written", gap.item));
            }
            score.parts.push(part);
        }
        (score, doubt)
    }

    /// Under a teacher's own rule, the body that is handed out may happen to be the right one.
    fn is_empty(&self, theirs: &Function, gap: &Gap) -> bool {
        let is_in = |code| Function::find(code, gap).is_some_and(|it| it.is_same_as(theirs));
        theirs.begins_with_todo() || (is_in(&self.handouts[1].mark.code) && !is_in(self.ours))
    }

    /// The work with our functions in it, all but one. It is `None` if the work lacks any of them.
    fn with_ours_but(&self, theirs: Option<&Gap>, work: &Files) -> Option<Files> {
        self.scheme.functions.first()?;
        let gaps = self.scheme.functions.iter().map(|function| &function.gap);
        let mut others = gaps.filter(|gap| theirs.is_none_or(|it| !std::ptr::eq(*gap, it)));
        others.try_fold(work.clone(), |code, gap| {
            Function::find(self.ours, gap)?.put_into(code, gap)
        })
    }

    fn part(&self, function: &FunctionPart, earned: f64, reason: &str) -> PartScore {
        PartScore {
            title: function.gap.item.clone(),
            weight: self.scheme.weight(function.name(), function.weight),
            earned,
            reason: reason.to_owned(),
        }
    }

    /// Its score and, unless it is right, what is wrong with it.
    fn mark_function(
        &self,
        function: &FunctionPart,
        work: &Files,
        of_the_rest: &Trial,
        trial_of: impl Fn(&Files) -> Result<Option<Trial>>,
    ) -> Result<(PartScore, Option<String>)> {
        let gap = &function.gap;
        let find = |code| Function::find(code, gap).context("a function has gone");
        let ours = find(self.ours)?;
        let theirs = find(work)?;
        let right = || Ok((self.part(function, 1.0, "right"), None));
        let wrong = |earned, reason: &str, fault: &str| {
            let cause = format!("`{}`, in {}, {fault}", gap.item, theirs.path);
            Ok((self.part(function, earned, reason), Some(cause)))
        };
        if theirs.is_same_as(&ours) {
            return right();
        }
        let handed_out = self.handouts.iter();
        let handed_out = handed_out.filter_map(|it| Function::find(&it.mark.code, gap));
        let handed_out: Vec<Function> = handed_out.collect();
        if handed_out.iter().any(|it| it.is_same_as(&theirs)) {
            return wrong(0.0, NOT_WRITTEN, "is still as it was handed out.");
        }
        let mut needed = ours.names();
        needed.retain(|name| !handed_out.iter().any(|it| it.names().contains(name)));
        let used = theirs.names();
        let used: Tally = needed.iter().map(|name| used.contains(name)).collect();
        let has_method = used.of > 0 && used.share() >= MIN_NAMES && !theirs.is_unfinished();
        let for_method = if has_method { FOR_METHOD } else { 0.0 };

        let alone = self.with_ours_but(Some(gap), work);
        let Some(trial) = trial_of(&alone.context("a function has gone")?)? else {
            return wrong(for_method, "does not compile", "does not compile.");
        };
        let empty = self.baseline(&gaps::make(self.ours.clone(), std::slice::from_ref(gap))?)?;
        let mut checks: Vec<usize> = (0..self.assignment.checks.len()).collect();
        checks.retain(|&it| of_the_rest.holds(it) && !(empty.holds(it) && trial.holds(it)));
        let failed: Vec<usize> = checks
            .iter()
            .copied()
            .filter(|&it| !trial.holds(it))
            .collect();
        if trial.is_right || (!of_the_rest.is_right && failed.is_empty() && !checks.is_empty()) {
            return right();
        } else if checks.is_empty() && !of_the_rest.is_right {
            let fault = "could not be tried, because of a fault outside it.";
            return wrong(for_method, "could not be tried", fault);
        }

        let counts = |&check: &usize| trial.holds(check) && !trial.passes_by_rote(check);
        let seen: Tally = checks.iter().map(counts).collect();
        let unseen = trial.on_boards(&empty, Some(of_the_rest));
        let results = seen.share().min(unseen.share());
        let is_a_table = theirs.literals() >= ours.literals() + TABLE_LITERALS;
        if is_a_table && !has_method && unseen.share() < seen.share() {
            let fault = "lists answers for some cases, and does not work them out. So it is \
                         wrong on boards that you have not seen.";
            return wrong(FOR_A_TABLE * results, BY_ROTE, fault);
        }
        let fault = match self.most_telling(gap, &failed) {
            _ if theirs.is_unfinished() => "is not finished.".to_owned(),
            Some(check) => format!(
                "is wrong. With correct code in your other functions, your game {}",
                self.failure(&trial, check)
            ),
            None => "passes every rule, but is wrong on a board that you have not seen.".into(),
        };
        let mut reason = format!("passes {} of {}", seen.right, count(seen.of, "rule"));
        if unseen.of > 0 {
            reason += &format!(", {} of {} unseen", unseen.right, unseen.of);
        }
        if has_method {
            reason += "; has the method";
        }
        let earned = FOR_RESULTS * results + for_method.max(FOR_METHOD * results);
        wrong(earned, &reason, &fault)
    }

    /// The rule that the chapter judges this function by, or else the first of this step's own.
    fn most_telling(&self, gap: &Gap, failed: &[usize]) -> Option<usize> {
        let judge = gap.turn.as_ref().map(|turn| &turn.judge);
        failed.iter().copied().min_by_key(|&index| {
            let check = &self.assignment.checks[index];
            let is_its_own = matches!(judge, Some(Judge::Rule(name)) if *name == check.name);
            (!is_its_own, std::cmp::Reverse(check.first_step()))
        })
    }
}
