//! The one judgement of a piece of work, which every command presents.

mod text;

pub use text::warning_advice;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use checker::Profile;
use checker::check::{Check, LIBRARIES};
use checker::judge::{self, Outcome, Ruling};

use crate::assignment::Assignment;
use crate::build::{Build, Builder, Program, add_escapes};
use crate::diagnostic::{self, Diagnostic};
use crate::own_tests::OwnTests;
use crate::unseen::{Failure, Unseen};

/// What some work is judged by.
pub struct Criteria<'a> {
    pub checks: Arc<[Check]>,
    pub profile: Profile,
    /// These boards are played only once every rule holds.
    pub unseen: Option<&'a Unseen>,
    /// What no rule or board can see, from the task's `judge` list.
    pub for_a_person: Vec<String>,
    /// Whether the step adds nothing at all that a check can see.
    pub is_only_visual: bool,
}

impl<'a> Criteria<'a> {
    pub fn new(assignment: &Assignment, unseen: Option<&'a Unseen>) -> Criteria<'a> {
        Criteria {
            checks: assignment.checks.clone(),
            profile: assignment.subject.profile(),
            unseen,
            for_a_person: assignment.task.judge.clone(),
            is_only_visual: assignment.task.is_visual && assignment.changed_rule.is_none(),
        }
    }
}

/// How the judging runs. None of this changes the verdict.
pub struct Options<'a> {
    pub threads: usize,
    /// Once this is set, the judging ends as soon as it can, and the verdict means nothing.
    pub cancel: &'a AtomicBool,
    /// Gets the game as soon as it is built.
    pub on_built: &'a dyn Fn(&Program),
}

impl Default for Options<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Options {
            threads: 1,
            cancel: &NEVER,
            on_built: &|_| {},
        }
    }
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// As [`Build::diagnostics`] has them.
    pub diagnostics: Vec<Diagnostic>,
    /// As [`Build::escapes`] has them, for the game and for its own tests.
    pub escapes: Vec<String>,
    pub checks: Arc<[Check]>,
    /// One for each check, or none if the code does not compile.
    pub rulings: Vec<Ruling>,
    pub own_tests: OwnTests,
    pub unseen: UnseenResult,
    /// These two are as [`Criteria`] has them.
    pub for_a_person: Vec<String>,
    pub is_only_visual: bool,
}

#[derive(Clone, Default)]
pub enum UnseenResult {
    #[default]
    NotPlayed,
    Passed,
    Failed(Box<Failure>),
}

/// How the game behaves, in a word. Later ones are more serious. Warnings and the work's own tests
/// make no difference to it, and so none to a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    Unwired,
    Panic,
    Timeout,
    OutOfMemory,
    TooMuchOutput,
    CompileError,
}

impl Verdict {
    /// Builds some work, and judges it. An `Err` is never the work's fault.
    pub fn of(builder: &dyn Builder, criteria: &Criteria, options: &Options) -> Result<Verdict> {
        let (mut verdict, build) = Verdict::by_rules(builder, criteria, options)?;
        if let Some(program) = &build.program {
            verdict.run_own_tests(builder)?;
            if let Some(unseen) = criteria.unseen {
                verdict.play_unseen(unseen, program, options)?;
            }
        }
        Ok(verdict)
    }

    /// The first stage of [`of`](Self::of). A learner sees its result while the others run.
    pub fn by_rules(
        builder: &dyn Builder,
        criteria: &Criteria,
        options: &Options,
    ) -> Result<(Verdict, Build)> {
        let mut build = builder.build()?;
        let mut verdict = Verdict {
            diagnostics: std::mem::take(&mut build.diagnostics),
            escapes: build.escapes.clone(),
            checks: criteria.checks.clone(),
            for_a_person: criteria.for_a_person.clone(),
            is_only_visual: criteria.is_only_visual,
            ..Verdict::default()
        };
        if let Some(program) = &build.program {
            (options.on_built)(program);
            verdict.rulings = judge::in_parallel(
                program.path(),
                &criteria.checks,
                &criteria.profile,
                options.threads,
                options.cancel,
            )?;
        }
        Ok((verdict, build))
    }

    /// The second stage. A game that had to be stopped would only keep its tests running too.
    pub fn run_own_tests(&mut self, builder: &dyn Builder) -> Result<()> {
        if !self.rulings.iter().any(|it| it.outcome.is_runaway())
            && let Some(build) = builder.build_tests()?
        {
            add_escapes(&mut self.escapes, &build.escapes);
            self.own_tests = OwnTests::run(&build)?;
        }
        Ok(())
    }

    /// The last stage, which does nothing unless every rule holds.
    pub fn play_unseen(
        &mut self,
        unseen: &Unseen,
        game: &Program,
        options: &Options,
    ) -> Result<()> {
        if self.status() == Status::Passed {
            let failure =
                unseen.first_failure_in_parallel(game.path(), options.threads, options.cancel)?;
            self.unseen = match failure {
                Some(failure) => UnseenResult::Failed(unseen.shrink(game.path(), failure)?.into()),
                None => UnseenResult::Passed,
            };
        }
        Ok(())
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        diagnostic::first_error(&self.diagnostics)
    }

    /// Each rule that was tried, with its ruling.
    pub fn rules(&self) -> impl Iterator<Item = (&Check, &Ruling)> {
        self.checks.iter().zip(&self.rulings)
    }

    /// How many rules hold.
    pub fn held(&self) -> usize {
        self.rulings.iter().filter(|it| it.holds()).count()
    }

    pub fn unseen_failure(&self) -> Option<&Failure> {
        match &self.unseen {
            UnseenResult::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// The most serious thing that happened.
    pub fn status(&self) -> Status {
        if self.first_error().is_some() {
            return Status::CompileError;
        }
        let rules = self.rulings.iter().map(|ruling| &ruling.outcome);
        let unseen = self.unseen_failure().map(|failure| &failure.outcome);
        let statuses = rules.chain(unseen).map(Status::from);
        statuses.max().unwrap_or(Status::Passed)
    }

    /// The warnings about the work itself. Those about something unused come last, because
    /// unfinished work always has some. Of those, a function comes before the constants that it
    /// uses.
    pub fn warnings(&self) -> Vec<&Diagnostic> {
        let mut warnings: Vec<&Diagnostic> = self.diagnostics.iter().collect();
        warnings
            .retain(|it| !it.is_error() && it.place.iter().any(|(file, _)| is_learners_file(file)));
        warnings.sort_by_key(|it| {
            (
                it.is_about_unused_code(),
                !it.is_about_an_uncalled_function(),
            )
        });
        warnings
    }

    /// Whether there is a warning that unfinished code does not usually have.
    pub fn has_a_telling_warning(&self) -> bool {
        self.warnings().iter().any(|it| !it.is_about_unused_code())
    }

    /// Whether nothing at all was found against the work.
    pub fn is_flawless(&self) -> bool {
        self.status() == Status::Passed
            && self.own_tests.describe().is_none()
            && self.warnings().is_empty()
    }
}

/// Whether a path in a compiler's message is of the work itself, and not of a library.
pub fn is_learners_file(path: &str) -> bool {
    !path.starts_with(LIBRARIES) && !Path::new(path).has_root()
}

impl From<&Outcome> for Status {
    fn from(outcome: &Outcome) -> Status {
        match outcome {
            Outcome::Holds => Status::Passed,
            Outcome::Differs { .. }
            | Outcome::Unlikely(_)
            | Outcome::OtherSize(_)
            | Outcome::Refuses(_)
            | Outcome::NotRun => Status::Failed,
            Outcome::Unwired(_) => Status::Unwired,
            Outcome::Panics(_) => Status::Panic,
            Outcome::OutOfTime | Outcome::TooSlow(_) => Status::Timeout,
            Outcome::OutOfMemory => Status::OutOfMemory,
            Outcome::TooMuchOutput => Status::TooMuchOutput,
        }
    }
}

/// As the `status` column of the marks has it.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Unwired => "unwired",
            Status::Panic => "panic",
            Status::Timeout => "timeout",
            Status::OutOfMemory => "out of memory",
            Status::TooMuchOutput => "too much output",
            Status::CompileError => "compile error",
        })
    }
}
