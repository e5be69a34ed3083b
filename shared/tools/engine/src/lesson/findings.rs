//! The words for each kind of finding: a headline, and the paragraphs that go under it.

use checker::check::{FOLDER, ORDER, UNSEEN};
use checker::judge::Outcome;
use checker::report::{Evidence, Style};
use serde::Serialize;

use super::route::OpenTurn;
use super::standing::{Finding, Standing};
use super::unmet::{MAX_LISTED, Unmet};
use super::{Lesson, Work};
use crate::names::count;
use crate::task::gaps::Judge;
use crate::unseen::Failure;
use crate::verdict::{is_learners_file, warning_advice};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Wrong,
    Neutral,
    Right,
}

impl Lesson {
    /// Only a project's owner can set an old rule aside, or has a folder to compare with ours.
    pub(super) fn step_for_advice(&self) -> String {
        match &self.work {
            Work::Started(project, _) => project.subject.name(),
            _ => String::new(),
        }
    }

    pub(super) fn how_to_set_unseen_aside(&self) -> String {
        match self.work {
            Work::Started(..) => format!(
                "If you changed how the game plays on purpose, add the line -{UNSEEN} to \
                 {FOLDER}/{ORDER}."
            ),
            _ => String::new(),
        }
    }

    /// A failure during a turn is expected, until the learner has tried something.
    pub(super) fn describe_with_turn(&self, standing: &Standing) -> (Tone, String, Vec<String>) {
        let (tone, mut headline, mut parts) = self.describe(standing);
        let finding = standing.finding();
        let is_about_turn = matches!(
            finding,
            Finding::Rule(..) | Finding::OwnTests(..) | Finding::TestTurn(_)
        );
        let Some(OpenTurn {
            turn, is_attempted, ..
        }) = standing.open_turn().filter(|_| is_about_turn)
        else {
            return (tone, headline, parts);
        };
        let title = format!("Your turn: {}, in {}.", turn.title, turn.path);
        if let Judge::Test(_) = turn.brief.judge {
            headline = headline.replace("Your own test", "The test");
        }
        let job = turn.job.trim().to_owned();
        if *is_attempted {
            parts.push(format!("The job: {job}"));
            return (tone, format!("{title}\n{headline}"), parts);
        }
        let mut untried = vec![job];
        if let Finding::Rule(check, ruling) = finding {
            let it = Evidence::new(check, ruling, &Style::default());
            untried.extend([differences(standing), it.heading, it.finding, it.scene]);
        } else {
            untried.push(headline);
            untried.extend(parts);
        }
        (Tone::Neutral, title, untried)
    }

    pub(super) fn describe(&self, standing: &Standing) -> (Tone, String, Vec<String>) {
        let verdict = &standing.verdict;
        match standing.finding() {
            Finding::CompileError(error) => {
                let lines: Vec<&str> = error.text.lines().collect();
                let arrow = lines
                    .iter()
                    .position(|it| it.trim_start().starts_with("-->"));
                let (headline, rest) = lines.split_at(arrow.unwrap_or(0).min(2) + 1);
                (
                    Tone::Wrong,
                    headline.join("\n"),
                    vec![without_library_notes(rest)],
                )
            }
            Finding::Rule(check, ruling) => {
                let step = self.step_for_advice();
                let style = Style {
                    step: &step,
                    has_no_shell: true,
                    ..Style::default()
                };
                let mut it = Evidence::new(check, ruling, &style);
                let has_stopped =
                    ruling.outcome.is_runaway() || matches!(ruling.outcome, Outcome::Panics(_));
                if !standing.gaps.is_empty() {
                    it.hints += &format!("Gaps marked TODO: {}", standing.gaps.join(", "));
                }
                if let Some(open) = standing.open_turn() {
                    it.earlier_step.clear();
                    // The turn may have stopped the game in a scene that is about something else.
                    if open.failure.is_none() && has_stopped {
                        it.hints.clear();
                    }
                } else if standing.is_untouched {
                    it.hints = "The task is in README.md, and in the book.".into();
                }
                let differs = differences(standing);
                let mut parts = vec![it.hints, differs, it.finding, it.scene, it.earlier_step];
                // A hint is about the rule, and seldom about why a game stopped.
                if has_stopped {
                    parts.swap(0, 2);
                }
                (Tone::Wrong, it.heading, parts)
            }
            Finding::Stopped(what) => {
                let (headline, rest) = what.split_once('\n').unwrap_or((what, ""));
                (Tone::Wrong, headline.into(), vec![rest.into()])
            }
            Finding::OwnTests(headline, evidence) => (Tone::Wrong, headline, vec![evidence]),
            Finding::TestTurn(shortfall) => {
                (Tone::Neutral, shortfall.into(), vec![differences(standing)])
            }
            Finding::Unmet(unmet) => {
                let goal = standing.place.as_ref().map_or(0, |place| place.goal);
                let opening = if unmet.checkpoint < goal {
                    "Something is missing from the earlier"
                } else {
                    "Not all typed yet:"
                };
                let headline = format!("{opening} {}", self.checkpoint_name(unmet.checkpoint));
                (Tone::Neutral, headline, vec![unmet.describe()])
            }
            Finding::Unseen(failure) => {
                let parts = vec![failure.evidence(), self.how_to_set_unseen_aside()];
                (Tone::Wrong, Failure::HEADING.into(), parts)
            }
            Finding::ReadOn(goal) => {
                let headline =
                    format!("Read on, and type as far as {}", self.checkpoint_name(goal));
                let done = (goal > 1).then(|| format!("Checkpoint {} is done.", goal - 1));
                (Tone::Right, headline, Vec::from_iter(done))
            }
            Finding::Pending => {
                let headline = "No rule fails. Running more checks...";
                (Tone::Neutral, headline.into(), Vec::new())
            }
            Finding::Warnings => {
                let warnings = verdict.warnings();
                let (file, line) = warnings[0].place.clone().unwrap_or_default();
                let headline = format!(
                    "No rule fails, but the compiler has {}. A warning is often a bug.\n\
                     Look at {file}:{line}.",
                    count(warnings.len(), "warning")
                );
                let texts = warnings
                    .iter()
                    .map(|it| format!("{}{}", warning_advice(it), it.text));
                let not_seen = standing.is_finished().then(|| verdict.not_seen());
                (Tone::Neutral, headline, texts.chain(not_seen).collect())
            }
            Finding::NoTask => (
                Tone::Right,
                "It builds, and no rule fails.".into(),
                Vec::new(),
            ),
            Finding::Unverified => {
                let headline = "It builds. No rule can tell whether you have done this step.";
                (Tone::Neutral, headline.into(), vec![verdict.not_seen()])
            }
            Finding::Done => {
                let headline = "Well done! Your game passes every check.";
                let mut parts = vec![verdict.not_seen()];
                if let Some(step) = self.step().filter(|_| !self.exercises.is_empty()) {
                    parts.push(format!(
                        "There {} for this step's Rust: `cargo course practise {}`.",
                        match self.exercises.len() {
                            1 => "is 1 exercise".into(),
                            count => format!("are {count} exercises"),
                        },
                        step.name()
                    ));
                }
                if self.next_step().is_err() {
                    let what = if self.step().is_some() {
                        "game"
                    } else {
                        "challenge"
                    };
                    parts.push(format!(
                        "You have finished the {what}. `cargo course list challenges` has more to try."
                    ));
                }
                (Tone::Right, headline.into(), parts)
            }
        }
    }

    fn checkpoint_name(&self, number: usize) -> String {
        let aim = self
            .route
            .as_ref()
            .map(|route| &route.checkpoints[number - 1].aim);
        format!("checkpoint {number}: {}.", aim.map_or("", String::as_str))
    }
}

/// What the code lacks of the book's, if that is little enough to be a slip.
fn differences(standing: &Standing) -> String {
    let differs = standing.place.as_ref().and_then(|it| it.differs.as_ref());
    let differs = differs.filter(|it| it.missing.len() <= MAX_LISTED);
    differs.map(Unmet::describe).unwrap_or_default()
}

/// The rest of a compile error, without the notes and help that quote a library's code.
fn without_library_notes(lines: &[&str]) -> String {
    let is_in_a_library = |line: &&str| {
        let path = line.trim_start().strip_prefix("--> ");
        path.is_some_and(|path| !is_learners_file(path))
    };
    let blocks = lines.chunk_by(|_, next| !next.starts_with(char::is_alphabetic));
    let is_an_aside = |first: &str| first.starts_with("note:") || first.starts_with("help:");
    let kept = blocks.filter(|it| !is_an_aside(it[0]) || !it.iter().any(is_in_a_library));
    kept.collect::<Vec<_>>().concat().join("\n")
}

#[test]
fn notes_and_help_about_a_library_are_left_out_and_the_rest_is_not() {
    let error = "4 | play(1)\nnote: defined here\n --> course/kit/src/kit.rs:1:1\n9 | fn play\n\
                 help: other types implement it\n --> course/kit/src/kit.rs:5:1\n\
                 note: moved here\n --> src/game.rs:2:1\nhelp: try this";
    assert_eq!(
        without_library_notes(&error.lines().collect::<Vec<_>>()),
        "4 | play(1)\nnote: moved here\n --> src/game.rs:2:1\nhelp: try this"
    );
}
