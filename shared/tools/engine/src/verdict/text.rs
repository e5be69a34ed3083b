//! A verdict as plain text, for `check` and for a student's feedback.

use checker::report::{self, Style, wrap_prose};

use super::{Status, Verdict};
use crate::diagnostic::Diagnostic;
use crate::names::count;

const MAX_WARNING_LINES: usize = 3;

impl Verdict {
    /// The whole verdict: the first thing to fix, every rule, and what only a person can judge.
    pub fn report(&self, style: &Style) -> String {
        let mut text = self.findings(style);
        if self.is_flawless() && !self.is_only_visual {
            text += "Well done!\n";
        }
        if self.status() == Status::Passed {
            text += &wrap_prose(&self.not_seen());
        }
        text
    }

    /// All that was found against the work.
    pub fn findings(&self, style: &Style) -> String {
        if let Some(error) = self.first_error() {
            return format!(
                "It does not compile yet, so no rule could be tried. The first error is:\n\n{}\n",
                error.text
            );
        }
        let mut text = match self.unseen_failure() {
            Some(failure) => failure.text(),
            None => report::write(&self.checks, &self.rulings, style),
        };
        if let Some((headline, evidence)) = self.own_tests.describe() {
            text += &wrap_prose(&format!("\n{headline}\n{evidence}"));
        }
        if !self.warnings().is_empty() {
            text += &wrap_prose(&format!("\n{}", self.warning_lines()));
        }
        text
    }

    /// A line for each of the first few warnings, with its place.
    pub fn warning_lines(&self) -> String {
        let warnings = self.warnings();
        let mut text = String::new();
        for warning in warnings.iter().take(MAX_WARNING_LINES) {
            let (file, line) = warning.place.clone().unwrap_or_default();
            text += &format!("warning: {file}:{line}: {}\n", warning.summary);
            text += warning_advice(warning);
        }
        if warnings.len() > MAX_WARNING_LINES {
            let more = count(warnings.len() - MAX_WARNING_LINES, "more warning");
            text += &format!("(and {more})\n");
        }
        text
    }

    /// What this verdict says nothing about.
    pub fn not_seen(&self) -> String {
        if self.for_a_person.is_empty() {
            return String::new();
        }
        let items = self.for_a_person.iter().map(|item| format!("- {item}\n"));
        let items: String = items.collect();
        format!("No check can test these, so play the game and look for them:\n{items}")
    }
}

/// A line on a warning whose own words do not say what the slip is, or else nothing.
pub fn warning_advice(warning: &Diagnostic) -> &'static str {
    if warning.summary.starts_with("unused comparison") {
        "`==` only compares. To change a value, write a single `=`.\n"
    } else if warning.summary.starts_with("unused return value") {
        "This call returns a new value, and changes nothing. Store its result.\n"
    } else if warning.is_about_an_uncalled_function() {
        "Nothing calls it. Is the line that calls it missing, or still to be typed?\n"
    } else {
        ""
    }
}
