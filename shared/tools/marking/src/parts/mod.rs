//! Marks wrong work part by part, so that one fault is charged once.
//!
//! Work that fills in the handout's gaps is marked [`by_function`], with our code standing in for
//! its other functions. Any other work is marked [`by_rule`].

mod by_function;
mod by_rule;
mod function;
mod trial;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use checker::judge::Outcome;
use engine::assignment::Assignment;
use engine::build::rustc::Compiler;
use engine::code::select::last_segment;
use engine::folder::Files;
use engine::names;
use engine::task::gaps::Gap;
use engine::unseen::Unseen;
use engine::verdict::Verdict;

use crate::likeness::Lines;
use crate::mark::Handout;
use crate::score::{PartScore, Score, figure};
use function::Function;
use trial::Trial;

/// The share of what the parts earned that is lost if anything is wrong with the game.
const FOR_THE_WHOLE: f64 = 0.1;
/// A function has a weight of 1, and 1 more for every so many lines of ours, up to a maximum.
const LINES_PER_WEIGHT: usize = 6;
const MAX_WEIGHT: usize = 3;
/// Work began from the gaps if it has this share of the lines that only that handout gives.
const MIN_GIVEN_LINES: f64 = 0.8;

/// The parts of one assignment, and their weights.
pub struct Scheme {
    /// The gaps of the handout. There are none if no right answer is known to stand in.
    functions: Vec<FunctionPart>,
    rules: Vec<StatedRule>,
    /// The weights that a teacher has changed, by the parts' names.
    weights: BTreeMap<String, f64>,
    /// The trials of the course's own code, which are made when they are first needed.
    baselines: Mutex<BTreeMap<Files, Arc<Trial>>>,
}

/// A function that the handout leaves empty.
struct FunctionPart {
    gap: Gap,
    weight: f64,
}

/// One thing that the task asks for.
struct StatedRule {
    name: String,
    title: String,
    weight: f64,
    /// Indexes of the assignment's checks.
    checks: Vec<usize>,
}

/// All that is needed to score a piece of work.
pub struct Scorer<'a> {
    pub scheme: &'a Scheme,
    pub assignment: &'a Assignment,
    pub compiler: &'a Compiler,
    pub unseen: Option<&'a Unseen>,
    pub handouts: &'a [Handout],
    /// A right answer.
    pub ours: &'a Files,
}

/// A score, and any reason not to trust it.
pub type Scored = (Score, Option<String>);

impl FunctionPart {
    /// What a teacher calls it.
    fn name(&self) -> &str {
        last_segment(&self.gap.item)
    }
}

impl Scheme {
    /// A check that is in none of the task's parts, and that the starting code fails, is a part by
    /// itself. Those are a teacher's own checks, a challenge's checks, and exercises.
    pub fn new(assignment: &Assignment, start: &Handout, right: Option<&Files>) -> Scheme {
        let mut new: Vec<usize> = (0..assignment.checks.len()).collect();
        new.retain(|&check| !start.mark.holds(check));
        let mut rules = Vec::new();
        for part in &assignment.task.parts {
            let is_listed =
                |check: &mut usize| part.checks.contains(&assignment.checks[*check].name);
            rules.push(StatedRule {
                name: part.name.clone(),
                // Our title may state a rule that the teacher has changed.
                title: match assignment.changed_rule {
                    Some(_) => part.name.clone(),
                    None => part.title.clone(),
                },
                weight: part.weight.unwrap_or(1).into(),
                checks: new.extract_if(.., is_listed).collect(),
            });
        }
        rules.retain(|rule| !rule.checks.is_empty());
        rules.extend(new.into_iter().map(|check| StatedRule {
            name: assignment.checks[check].name.clone(),
            title: assignment.checks[check].name.clone(),
            weight: 1.0,
            checks: vec![check],
        }));
        let gaps = assignment.task.gaps.iter();
        let functions = gaps.filter(|gap| !gap.only_in_chapter).map(|gap| {
            let length = Function::find(right?, gap)?.length();
            Some(FunctionPart {
                gap: gap.clone(),
                weight: (1 + length / LINES_PER_WEIGHT).min(MAX_WEIGHT) as f64,
            })
        });
        Scheme {
            functions: functions.collect::<Option<_>>().unwrap_or_default(),
            rules,
            weights: BTreeMap::new(),
            baselines: Mutex::default(),
        }
    }

    pub fn set_weights(&mut self, weights: &[(String, f64)]) -> Result<()> {
        let functions = self.functions.iter().map(FunctionPart::name);
        let rules = self.rules.iter().map(|rule| rule.name.as_str());
        let known: Vec<&str> = functions.chain(rules).collect();
        for (name, weight) in weights {
            let name = last_segment(name);
            if !known.contains(&name) {
                return Err(names::unknown("part", name, known));
            }
            self.weights.insert(name.to_owned(), *weight);
        }
        for parts in [self.function_weights(), self.rule_weights()] {
            ensure!(
                parts.is_empty() || parts.iter().any(|(_, weight)| *weight > 0.0),
                "at least one part needs a weight above 0"
            );
        }
        Ok(())
    }

    fn function_weights(&self) -> Vec<(&str, f64)> {
        let functions = self.functions.iter();
        functions
            .map(|it| (it.name(), self.weight(it.name(), it.weight)))
            .collect()
    }

    fn rule_weights(&self) -> Vec<(&str, f64)> {
        let rules = self.rules.iter();
        rules
            .map(|rule| (rule.name.as_str(), self.weight(&rule.name, rule.weight)))
            .collect()
    }

    fn weight(&self, name: &str, default: f64) -> f64 {
        self.weights.get(name).copied().unwrap_or(default)
    }

    /// The parts, written as `--weight` takes them.
    pub fn describe(&self) -> String {
        let list = |parts: Vec<(&str, f64)>| {
            let parts = parts
                .iter()
                .map(|(name, it)| format!("{name}={}", figure(*it)));
            parts.collect::<Vec<_>>().join(", ")
        };
        let rules = list(self.rule_weights());
        if self.functions.is_empty() {
            return format!("The parts, with their weights: {rules}.");
        }
        format!(
            "The parts, with their weights, for work that fills in the gaps: {}.\n\
             For other work: {rules}.",
            list(self.function_weights())
        )
    }

    /// A score in which each part earns all or nothing, as an exercise does.
    pub fn all_or_nothing(&self, holds: impl Fn(usize) -> bool) -> Score {
        let part = |rule: &StatedRule| {
            let is_right = rule.checks.iter().all(|&check| holds(check));
            PartScore {
                title: rule.title.clone(),
                weight: self.weight(&rule.name, rule.weight),
                earned: if is_right { 1.0 } else { 0.0 },
                reason: if is_right { "right" } else { "not yet" }.into(),
            }
        };
        Score {
            parts: self.rules.iter().map(part).collect(),
            ..Score::default()
        }
    }
}

impl Scorer<'_> {
    /// For work that passes every check and every unseen board.
    pub fn score_passing(&self, work: &Files) -> Scored {
        if self.scheme.functions.is_empty() || !self.began_from_gaps(work) {
            return (self.scheme.all_or_nothing(|_| true), None);
        }
        self.by_written_functions(work)
    }

    /// For any other work, whether it compiles or not.
    pub fn score(&self, work: &Files, verdict: &Verdict) -> Result<Scored> {
        let (mut score, doubt) = self.score_parts(work, verdict)?;
        let lost = FOR_THE_WHOLE * score.share();
        score.deduct(lost, "The game as a whole is not right");
        Ok((score, doubt))
    }

    fn score_parts(&self, work: &Files, verdict: &Verdict) -> Result<Scored> {
        let mut trial = Trial::of_runaway(verdict);
        if trial.is_none() && verdict.first_error().is_none() {
            trial = self.trial(work)?;
        }
        let began_from_gaps = self.began_from_gaps(work);
        if began_from_gaps && let Some(scored) = self.by_function(work, trial.as_ref())? {
            return Ok(scored);
        }
        let Some(trial) = trial else {
            return Ok((self.scheme.all_or_nothing(|_| false), None));
        };
        self.by_rule(work, &trial, &self.handouts[usize::from(began_from_gaps)])
    }

    /// Nothing says which handout a student had, but the one with gaps has most of our lines.
    fn began_from_gaps(&self, work: &Files) -> bool {
        let [start, gapped] = self.handouts else {
            return false;
        };
        let given = Lines::of(&gapped.mark.code)
            .shared_with(&Lines::of(self.ours))
            .without(&Lines::of(&start.mark.code));
        let kept = given.shared_with(&Lines::of(work));
        kept.count() as f64 >= MIN_GIVEN_LINES * given.count() as f64
    }

    fn trial(&self, code: &Files) -> Result<Option<Trial>> {
        Trial::of(code, self.compiler, self.assignment, self.unseen)
    }

    /// The trial of some code of the course's own. It is made once for the whole class.
    fn baseline(&self, code: &Files) -> Result<Arc<Trial>> {
        let mut baselines = self.scheme.baselines.lock().expect("no panic while held");
        if !baselines.contains_key(code) {
            let trial = self.trial(code)?.context("the handout does not compile")?;
            baselines.insert(code.clone(), Arc::new(trial));
        }
        Ok(baselines[code].clone())
    }

    /// What a student is told of one failed check, after a subject such as "It".
    fn failure(&self, trial: &Trial, check: usize) -> String {
        let what = match &trial.outcomes[check] {
            Outcome::Panics(_) => "panics in",
            Outcome::Unwired(_) => "lacks something in src/scene.rs that is needed for",
            outcome if outcome.is_runaway() => "had to be stopped in",
            _ => "fails",
        };
        let check = &self.assignment.checks[check];
        let hint = check.hints().first().map(|hint| format!("\nHint: {hint}"));
        let hint = hint.unwrap_or_default();
        format!("{what} the rule {}: {}{hint}", check.name, check.rule())
    }
}
