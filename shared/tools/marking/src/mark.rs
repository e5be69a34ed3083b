//! The result for one piece of work: the engine's verdict, or the reason that there is none.

use std::fmt;

use anyhow::Result;
use checker::judge::Outcome;
use checker::report::Style;
use engine::build::rustc::{Compiler, RustcBuilder};
use engine::folder::Files;
use engine::verdict::{self, Criteria, Options, UnseenResult, Verdict};

use crate::download::Fault;
use crate::score::Score;

/// A larger file is no one's own typing, and a class of them would fill the memory.
const MAX_KEPT_LENGTH: usize = 256 << 10;

/// Some starting code, and how it does untouched.
pub struct Handout {
    pub name: &'static str,
    pub mark: Mark,
}

pub struct Mark {
    /// The Rust in their `src`.
    pub code: Files,
    pub verdict: Result<Verdict, Unmarked>,
    /// There is none if the work could not be read, or the task has nothing that a check can see.
    pub score: Option<Score>,
    pub repair: Option<Repair>,
    /// For the student and the teacher both.
    pub notes: Vec<String>,
    /// For the teacher to look into. A mark that has any is held back from the upload.
    pub doubts: Vec<String>,
    /// For a topic of exercises, this is the feedback. Its verdict has no scenes to show.
    pub exercise_feedback: Option<String>,
}

/// For work that compiles only with the fixes that the compiler suggests.
pub struct Repair {
    /// The lines that the fixes change.
    pub changes: String,
    /// With the fixes made.
    pub verdict: Verdict,
}

/// Why there is no verdict.
pub enum Unmarked {
    /// Someone on the class list handed nothing in.
    Missing,
    /// Some work may be this student's, or another's.
    Ambiguous,
    Refused(Fault),
}

/// The `status` column of the marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Judged(verdict::Status),
    Missing,
    Ambiguous,
    BadZip,
    TooLarge,
    Unreadable,
    NoCode,
}

impl Mark {
    pub fn new(work: Files, compiler: &Compiler, criteria: &Criteria) -> Result<Mark> {
        let builder = RustcBuilder {
            compiler,
            work: &work,
        };
        let verdict = Verdict::of(&builder, criteria, &Options::default())?;
        Ok(Mark::of(work, verdict))
    }

    pub fn of(mut work: Files, verdict: Verdict) -> Mark {
        work.retain(|path, _| path.starts_with("src/") && path.ends_with(".rs"));
        for code in work.values_mut() {
            code.truncate(MAX_KEPT_LENGTH);
            code.shrink_to_fit();
        }
        Mark {
            code: work,
            verdict: Ok(verdict),
            score: None,
            repair: None,
            notes: Vec::new(),
            doubts: Vec::new(),
            exercise_feedback: None,
        }
    }

    pub fn unmarked(why: Unmarked) -> Mark {
        Mark {
            code: Files::new(),
            verdict: Err(why),
            score: None,
            repair: None,
            notes: Vec::new(),
            doubts: Vec::new(),
            exercise_feedback: None,
        }
    }

    /// With why it could not be marked, if it could not.
    pub fn all_notes(&self) -> Vec<String> {
        match &self.verdict {
            Err(Unmarked::Refused(fault)) => vec![format!("Not marked: {fault}")],
            _ => self.notes.clone(),
        }
    }

    pub fn was_marked(&self) -> bool {
        self.verdict.is_ok()
    }

    /// What became of one check, if the game ran.
    pub fn outcome(&self, check: usize) -> Option<&Outcome> {
        Some(&self.verdict.as_ref().ok()?.rulings.get(check)?.outcome)
    }

    pub fn holds(&self, check: usize) -> bool {
        self.outcome(check).is_some_and(Outcome::holds)
    }

    /// How many rules hold.
    pub fn passed(&self) -> usize {
        self.verdict.as_ref().map_or(0, Verdict::held)
    }

    pub fn is_right(&self) -> bool {
        self.status() == Status::Judged(verdict::Status::Passed)
    }

    /// Whether every unseen board was right, if they were played.
    pub fn passed_unseen(&self) -> Option<bool> {
        match self.verdict.as_ref().ok()?.unseen {
            UnseenResult::NotPlayed => None,
            UnseenResult::Passed => Some(true),
            UnseenResult::Failed(_) => Some(false),
        }
    }

    pub fn status(&self) -> Status {
        match &self.verdict {
            Ok(verdict) => Status::Judged(verdict.status()),
            Err(Unmarked::Missing) => Status::Missing,
            Err(Unmarked::Ambiguous) => Status::Ambiguous,
            Err(Unmarked::Refused(fault)) => fault.into(),
        }
    }

    /// "failed, 30 of 32".
    pub fn summary(&self, total: usize) -> String {
        let status = self.status();
        if matches!(status, Status::Missing | Status::Ambiguous) {
            return status.to_string();
        }
        if let Some(repair) = &self.repair {
            let passed = repair.verdict.held();
            return format!("{status}, {passed} of {total} with the compiler's fix");
        }
        let mut summary = format!("{status}, {} of {total}", self.passed());
        if self.passed_unseen() == Some(false) {
            summary += ", but not an unseen board";
        }
        summary
    }

    /// What its author needs to know.
    pub fn feedback(&self, style: &Style) -> String {
        match &self.verdict {
            Ok(verdict) => self
                .exercise_feedback
                .clone()
                .unwrap_or_else(|| verdict.report(style)),
            Err(Unmarked::Missing | Unmarked::Ambiguous) => String::new(),
            Err(Unmarked::Refused(fault)) => format!("This could not be marked: {fault}.\n"),
        }
    }
}

impl From<&Fault> for Status {
    fn from(fault: &Fault) -> Status {
        match fault {
            Fault::BadZip(_) => Status::BadZip,
            Fault::TooLarge(_) => Status::TooLarge,
            Fault::Unreadable(_) => Status::Unreadable,
            Fault::NoCode => Status::NoCode,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Status::Judged(status) => return status.fmt(f),
            Status::Missing => "missing",
            Status::Ambiguous => "ambiguous",
            Status::BadZip => "bad zip",
            Status::TooLarge => "too large",
            Status::Unreadable => "unreadable",
            Status::NoCode => "no code",
        })
    }
}
