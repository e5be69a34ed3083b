//! The signs that a mark may not be the one that a piece of work deserves.

use std::collections::BTreeSet;

use anyhow::Result;
use checker::check::{Check, ORDER};
use engine::assignment::Assignment;
use engine::build::rustc::unresolved_name;
use engine::challenge::Challenge;
use engine::folder::{Files, only_src};
use engine::repo::Repo;
use engine::step::Step;
use engine::subject::Subject;
use engine::task::{Task, gaps};
use engine::verdict::Verdict;

use crate::likeness::{Lines, fingerprint};
use crate::mark::Mark;

const WRONG_STEP: &str = "Wrong step?";
/// How alike some work and another step must be for it to be taken for that step.
const MIN_LIKENESS: f64 = 0.7;

/// What else a student may have handed in by mistake.
#[derive(Default)]
pub struct OtherSubjects {
    /// Of every step and challenge.
    names: Vec<String>,
    /// Every step's code, and the handouts with gaps of this game's steps.
    versions: Vec<(Step, Lines)>,
    /// The fingerprints of the handouts of this game's later steps.
    later_handouts: Vec<(Step, u64)>,
}

impl OtherSubjects {
    pub fn new(repo: &Repo, subject: &Subject) -> Result<OtherSubjects> {
        let mut others = OtherSubjects {
            names: Challenge::names(repo),
            ..OtherSubjects::default()
        };
        for step in repo.games().into_iter().flat_map(|game| game.steps()) {
            let code = only_src(step.files(repo)?);
            others.names.push(step.name());
            others.versions.push((step, Lines::of(&code)));
            if let Some(assigned) = subject.step().filter(|it| it.game == step.game) {
                let gapped = gaps::make(code, &Task::load(repo, step)?.gaps)?;
                others.versions.push((step, Lines::of(&gapped)));
                if step.number > assigned.number {
                    others.later_handouts.push((step, fingerprint(&gapped)));
                }
            }
        }
        Ok(others)
    }

    /// The later step whose handout this is, unchanged. That holds our answer to this step.
    pub fn untouched_handout(&self, code: &Files) -> Option<Step> {
        let theirs = fingerprint(code);
        let mut handouts = self.later_handouts.iter();
        handouts.find(|it| it.1 == theirs).map(|it| it.0)
    }

    /// `stated` is the project's own claim, and `passes` is whether the work is right.
    pub fn wrong_step(
        &self,
        subject: &Subject,
        stated: Option<String>,
        code: &Files,
        passes: bool,
    ) -> Option<String> {
        let name = subject.name();
        if let Some(stated) = stated
            && stated != name
            && self.names.contains(&stated)
        {
            return Some(format!(
                "{WRONG_STEP} This project is on {stated}, not {name}"
            ));
        }
        let step = subject.step()?;
        let own = Lines::of(code);
        let likenesses = self.versions.iter().map(|it| (own.likeness(&it.1), it.0));
        let (likeness, like) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Someone who has carried their own code from step to step has less of ours in it.
        let is_earlier = like.game == step.game && like.number < step.number;
        let is_expected = like == step || Some(like) == step.previous() || (is_earlier && passes);
        let doubt = format!("{WRONG_STEP} This looks like {}, not {name}", like.name());
        (likeness >= MIN_LIKENESS && !is_expected).then_some(doubt)
    }
}

/// For work whose code tries to reach outside itself.
pub fn escapes(mark: &Mark) -> Option<String> {
    let escapes = &mark.verdict.as_ref().ok()?.escapes;
    escapes.first()?;
    Some(format!(
        "It tries to reach outside itself: {}",
        escapes.join("; ")
    ))
}

/// For work that does not compile, even with the compiler's fixes.
pub fn does_not_compile(verdict: &Verdict) -> Option<String> {
    verdict.first_error()?;
    let errors = verdict.diagnostics.iter();
    let errors = errors.filter(|error| error.text.contains("unlinked crate"));
    Some(match errors.filter_map(unresolved_name).next() {
        Some(name) => format!(
            "It does not compile without `{name}`, which may be a crate that the student added"
        ),
        None => "It does not compile, and the compiler has no fix for it".into(),
    })
}

/// If a project was handed out with other checks than those in use. `carried` is its `checks`
/// folder. A student may add scenes there, and an earlier release handed out fewer of ours.
pub fn other_checks(assignment: &Assignment, carried: &Files) -> Option<String> {
    let text = |file: &str| carried.get(file).map(|it| String::from_utf8_lossy(it));
    let order = text(ORDER)?;
    let listed = order
        .lines()
        .map(|line| line.trim().trim_start_matches('-'));
    let listed: BTreeSet<&str> = listed
        .filter(|name| carried.contains_key(&format!("{name}.scene")))
        .collect();
    let are_teachers = assignment.changed_rule.is_some();
    let differs = |check: &&Check| {
        let theirs = ["expected", "chance"].map(|kind| text(&format!("{}.{kind}", check.name)));
        match theirs.into_iter().flatten().next() {
            Some(theirs) => !theirs
                .split_whitespace()
                .eq(check.answer.split_whitespace()),
            None => are_teachers,
        }
    };
    let is_unknown = |name: &&str| !assignment.checks.iter().any(|check| check.name == *name);
    let different = assignment.checks.iter().find(differs);
    let name = different
        .map(|check| check.name.as_str())
        .or(listed.into_iter().find(is_unknown))?;
    let advice = if are_teachers {
        "Was it handed out with the same --checks?"
    } else {
        "If you handed out checks of your own, mark again with --checks."
    };
    Some(format!(
        "Other checks? {advice} The project's own checks differ from those in use, in `{name}`"
    ))
}
