//! Marking one submission.

use anyhow::Result;
use checker::check::Check;
use checker::judge::{self, Ruling, Verdict};
use checker::report::{self, Style};

use super::compiler::Compiler;
use super::submission::Fault;
use course::assignment::only_src;
use course::step::Files;

pub enum Outcome {
    Refused(Fault),
    /// With the first error.
    DoesNotCompile(String),
    Judged(Vec<Ruling>),
}

pub struct Mark {
    pub name: String,
    /// Their `src`.
    pub code: Files,
    pub outcome: Outcome,
}

impl Mark {
    pub fn new(
        name: String,
        work: Result<Files, Fault>,
        compiler: &Compiler,
        checks: &[Check],
    ) -> Result<Mark> {
        let outcome = match &work {
            Err(fault) => Outcome::Refused(fault.clone()),
            Ok(work) => {
                let built = compiler.build(work)?;
                match &built.program {
                    Ok(program) => {
                        Outcome::Judged(judge::all(program, checks, &compiler.game.profile())?)
                    }
                    Err(error) => Outcome::DoesNotCompile(error.clone()),
                }
            }
        };
        let code = only_src(work.unwrap_or_default());
        Ok(Mark {
            name,
            code,
            outcome,
        })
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
        self.verdicts()
            .iter()
            .filter(|verdict| verdict.holds())
            .count()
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
        match &self.outcome {
            Outcome::Refused(fault) => fault.status(),
            Outcome::DoesNotCompile(_) => "compile error",
            Outcome::Judged(_) => match self.verdicts().into_iter().max_by_key(gravity) {
                None | Some(Verdict::Holds) => "passed",
                Some(verdict) if gravity(&verdict) == 1 => "failed",
                Some(verdict) => verdict.label(),
            },
        }
    }

    /// What its author needs to know.
    pub fn feedback(&self, checks: &[Check], style: &Style) -> String {
        match &self.outcome {
            Outcome::Refused(fault) => format!("This could not be marked: {}.\n", fault.reason()),
            Outcome::DoesNotCompile(error) => format!(
                "It does not compile yet, so no rule could be tried. The first error is:\n\n{error}\n"
            ),
            Outcome::Judged(rulings) => report::write(checks, rulings, style),
        }
    }
}
