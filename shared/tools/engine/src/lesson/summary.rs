//! The words for a standing, which the terminal, the page and `check` all use.

use checker::report::{Style, wrap, wrap_prose};
use serde::Serialize;

pub use super::findings::Tone;
use super::standing::{Finding, Standing};
use super::{Lesson, Work};
use crate::names::count;
use crate::practice::Practice;

/// None of its text is wrapped.
#[derive(Serialize)]
pub struct Summary {
    pub tone: Tone,
    /// What is wrong and where, or that all is well. It must always be in view.
    pub headline: String,
    /// The most useful lines come first.
    pub details: String,
    /// How many rules hold. It is empty if none was tried.
    pub tally: String,
}

impl Lesson {
    pub fn summary(&self, standing: &Standing) -> Summary {
        if let Work::Exercise(practice) = &self.work {
            return self.exercise_summary(practice, standing);
        }
        let (tone, headline, mut parts) = self.describe_with_turn(standing);
        let verdict = &standing.verdict;
        let mut tally = String::new();
        if verdict.first_error().is_none() {
            let finding = standing.finding();
            // An empty function has only warnings that say so.
            let is_untouched = standing.open_turn().is_some_and(|it| !it.is_attempted);
            if !matches!(finding, Finding::Warnings)
                && (!is_untouched || verdict.has_a_telling_warning())
            {
                // A warning may be the only clue to a failure, so it comes straight after the hint.
                // But unfinished code always has something unused, and that can wait.
                let index = match finding {
                    Finding::Rule(..) if verdict.has_a_telling_warning() => 1,
                    Finding::Rule(..) => 4,
                    Finding::Unmet(_) => 1,
                    _ => 0,
                };
                parts.insert(parts.len().min(index), verdict.warning_lines());
            }
            if !matches!(finding, Finding::OwnTests(..)) {
                parts.extend(verdict.own_tests.describe().map(|(headline, _)| headline));
            }
            parts.extend(standing.notes.iter().cloned());
            if standing.due() > 0 {
                tally = format!(
                    "Rules that hold: {} of {}. ",
                    standing.held(),
                    standing.due()
                );
            }
            if standing.later() > 0 {
                tally += &format!(
                    "Still to come in this step: {}.",
                    count(standing.later(), "rule")
                );
            }
        }
        Summary {
            tone,
            headline: headline.trim_end().to_owned(),
            details: join(&parts),
            tally: tally.trim_end().to_owned(),
        }
    }

    /// The task comes first until the learner has tried something, and then the evidence does.
    fn exercise_summary(&self, practice: &Practice, standing: &Standing) -> Summary {
        let (mut tone, mut headline, mut parts) = self.describe(standing);
        match standing.finding() {
            Finding::Done => {
                headline = "Well done! The exercise passes.".into();
                parts = vec![practice.exercise().why.trim().into()];
            }
            Finding::Warnings => {
                headline = headline.replace("No rule fails", "The exercise passes")
            }
            _ if standing.is_untouched => {
                parts.splice(0..0, [standing.task.clone(), headline]);
                tone = Tone::Neutral;
                headline = format!("Edit {}, and save.", practice.exercise().path());
            }
            _ => parts.push(format!("The task: {}", standing.task)),
        }
        Summary {
            tone,
            headline,
            details: join(&parts),
            tally: practice.tally(),
        }
    }

    /// What `check` prints: every rule, whether or not it is due, and then what to do next.
    pub fn report(&self, standing: &Standing, every_hint: bool, folder: &str) -> String {
        let step = self.step_for_advice();
        let style = Style {
            step: &step,
            folder: Some(folder),
            every_hint,
            more_hints: "Add --hints for more.",
            has_no_shell: false,
        };
        let mut text = standing.verdict.findings(&style);
        if let Some(advice) = &standing.advice {
            text += &format!("\n{}", wrap(&format!("Advice: {}", advice.text)));
        }
        match standing.finding() {
            Finding::CompileError(_) => return text,
            Finding::Rule(..) | Finding::OwnTests(..) | Finding::Pending | Finding::NoTask => {}
            Finding::Unseen(_) => text += &wrap(&self.how_to_set_unseen_aside()),
            Finding::Warnings if !standing.is_finished() => {}
            Finding::Warnings => text += &wrap_prose(&format!("\n{}", standing.verdict.not_seen())),
            _ => {
                if standing.later() > 0 {
                    let later = count(standing.later(), "rule");
                    text += &wrap(&format!(
                        "Still to come in this step: {later}. Those belong to later checkpoints, \
 so they may fail for now."
                    ));
                }
                let (_, headline, parts) = self.describe_with_turn(standing);
                text += &wrap_prose(&format!("\n{headline}\n{}", parts.join("\n")));
            }
        }
        for note in &standing.notes {
            text += &format!("\n{}", wrap(note));
        }
        text
    }
}

/// The parts that are not empty, as paragraphs.
fn join(parts: &[String]) -> String {
    let parts = parts
        .iter()
        .map(|part| part.trim_end().trim_start_matches('\n'));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    parts.join("\n\n")
}
