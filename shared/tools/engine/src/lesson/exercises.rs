//! Judges the exercise that a learner has open, as [`judge`](super::judge) does a game.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::advice;
use super::review::{Review, describe_lints};
use super::standing::Standing;
use crate::exercise::as_text;
use crate::folder::Files;
use crate::practice::Practice;
use crate::repo::Repo;
use crate::verdict::Verdict;

/// Clippy's advice comes after the verdict, so that the verdict does not wait for it.
pub fn judge(
    repo: &Repo,
    practice: &Practice,
    cancel: &AtomicBool,
    on_verdict: impl FnOnce(&Standing),
) -> Result<Standing> {
    let exercise = practice.exercise();
    let text = practice.read()?;
    let attempt = exercise.judge(repo, &text)?;
    let has_passed = attempt.has_passed();
    let mut standing = Standing::new(Verdict {
        diagnostics: attempt.diagnostics,
        ..Verdict::default()
    });
    standing.exercise_failure = attempt.failure;
    standing.is_complete = true;
    standing.has_a_task = true;
    let is_untouched = text == exercise.starting_text(repo)?;
    if !has_passed {
        standing.task = exercise.task(repo)?;
        standing.is_untouched = is_untouched;
    }
    // An exercise that does not compile as it is given must not be solved by the advice.
    if let Some(error) = standing.verdict.first_error().filter(|_| !is_untouched) {
        let code = Files::from([(exercise.path(), text.clone().into())]);
        standing.advice = advice::on(repo, error, &code, &Files::new());
    }
    on_verdict(&standing);
    if has_passed && !cancel.load(Ordering::Relaxed) {
        let changes = |text: &str| exercise.changes(repo, text).map(|runs| as_text(&runs));
        standing.review = Some(Review {
            heading: "Here is yours beside ours.".into(),
            theirs: changes(&text)?,
            ours: changes(&exercise.answer_text(repo)?)?,
            why: exercise.why.trim().to_owned(),
            clippy: describe_lints(exercise.lint(repo, &text)),
        });
    }
    Ok(standing)
}
