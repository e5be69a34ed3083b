//! What was found of one piece of work.

use anyhow::Result;
use checker::check::Check;
use checker::judge::{self, Ruling, Verdict};
use checker::report::{self, Style};
use course::step::Files;

use crate::compiler::Compiler;
use crate::download::Fault;
use crate::unseen::{Failure, Unseen};

/// A larger file is no one's own typing, and a class of them would fill the memory.
const MOST_KEPT: usize = 256 << 10;

pub enum Outcome {
    /// Someone on the class list handed nothing in.
    Missing,
    /// Some work may be this student's, or another's.
    Ambiguous,
    Refused(Fault),
    /// With the first error.
    DoesNotCompile(String),
    Judged(Vec<Ruling>),
}

pub struct Mark {
    /// The Rust in their `src`.
    pub code: Files,
    pub outcome: Outcome,
    /// The unseen boards are played only once every rule holds.
    pub unseen: Option<Result<(), Failure>>,
    /// For the student and the teacher both.
    pub notes: Vec<String>,
}

impl Mark {
    pub fn new(
        mut work: Files,
        compiler: &Compiler,
        checks: &[Check],
        unseen: Option<&Unseen>,
    ) -> Result<Mark> {
        let built = compiler.build(&work)?;
        let mut mark = Mark::without_code(match &built.program {
            Ok(program) => Outcome::Judged(judge::all(program, checks, &compiler.game.profile())?),
            Err(error) => Outcome::DoesNotCompile(error.clone()),
        });
        if let (Ok(program), Some(unseen), "passed") = (&built.program, unseen, mark.status()) {
            mark.unseen = Some(match unseen.first_failure(program)? {
                None => Ok(()),
                Some(failure) => Err(unseen.shrink(program, failure)?),
            });
        }
        work.retain(|path, _| path.starts_with("src/") && path.ends_with(".rs"));
        for code in work.values_mut() {
            code.truncate(MOST_KEPT);
            code.shrink_to_fit();
        }
        mark.code = work;
        Ok(mark)
    }

    pub fn without_code(outcome: Outcome) -> Mark {
        Mark {
            code: Files::new(),
            outcome,
            unseen: None,
            notes: Vec::new(),
        }
    }

    /// With why it could not be marked, if it could not.
    pub fn all_notes(&self) -> Vec<String> {
        match &self.outcome {
            Outcome::Refused(fault) => vec![format!("Not marked: {}", fault.reason())],
            _ => self.notes.clone(),
        }
    }

    pub fn was_marked(&self) -> bool {
        matches!(
            self.outcome,
            Outcome::DoesNotCompile(_) | Outcome::Judged(_)
        )
    }

    /// One for each check, or none if it never ran.
    pub fn verdicts(&self) -> Vec<&Verdict> {
        match &self.outcome {
            Outcome::Judged(rulings) => rulings.iter().map(|one| &one.verdict).collect(),
            _ => Vec::new(),
        }
    }

    pub fn holds(&self, check: usize) -> bool {
        self.verdicts().get(check).is_some_and(|one| one.holds())
    }

    pub fn passed(&self) -> usize {
        let verdicts = self.verdicts().into_iter();
        verdicts.filter(|verdict| verdict.holds()).count()
    }

    pub fn unseen_failure(&self) -> Option<&Failure> {
        self.unseen.as_ref()?.as_ref().err()
    }

    /// The gravest thing that happened.
    pub fn status(&self) -> &'static str {
        let gravity = |verdict: &&Verdict| match verdict {
            Verdict::Holds | Verdict::NotRun => 0,
            Verdict::Differs { .. }
            | Verdict::Unlikely(_)
            | Verdict::OtherSize(_)
            | Verdict::Refuses(_) => 1,
            Verdict::Unwired(_) => 2,
            Verdict::Panics(_) => 3,
            Verdict::OutOfTime => 4,
            Verdict::OutOfMemory | Verdict::TooMuchOutput => 5,
        };
        let unseen = self.unseen_failure().map(|failure| &failure.verdict);
        let gravest = self
            .verdicts()
            .into_iter()
            .chain(unseen)
            .max_by_key(gravity);
        match (&self.outcome, gravest) {
            (Outcome::Missing, _) => "missing",
            (Outcome::Ambiguous, _) => "ambiguous",
            (Outcome::Refused(fault), _) => fault.status(),
            (Outcome::DoesNotCompile(_), _) => "compile error",
            (_, None | Some(Verdict::Holds)) => "passed",
            (_, Some(verdict)) if gravity(&verdict) == 1 => "failed",
            (_, Some(verdict)) => verdict.label(),
        }
    }

    /// "failed, 30 of 32".
    pub fn summary(&self, total: usize) -> String {
        let unseen = self.unseen_failure().map(|_| ", but not an unseen board");
        match self.outcome {
            Outcome::Missing | Outcome::Ambiguous => self.status().to_owned(),
            _ => format!(
                "{}, {} of {total}{}",
                self.status(),
                self.passed(),
                unseen.unwrap_or("")
            ),
        }
    }

    /// What its author needs to know.
    pub fn feedback(&self, checks: &[Check], style: &Style) -> String {
        match (&self.outcome, self.unseen_failure()) {
            (_, Some(failure)) => failure.text(),
            (Outcome::Missing | Outcome::Ambiguous, _) => String::new(),
            (Outcome::Refused(fault), _) => {
                format!("This could not be marked: {}.\n", fault.reason())
            }
            (Outcome::DoesNotCompile(error), _) => format!(
                "It does not compile yet, so no rule could be tried. The first error is:\n\n{error}\n"
            ),
            (Outcome::Judged(rulings), _) => report::write(checks, rulings, style),
        }
    }
}
