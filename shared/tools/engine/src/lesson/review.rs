//! What a learner is shown when a turn or an exercise passes.

use anyhow::Result;
use checker::report::indent;
use serde::Serialize;

use crate::diagnostic::Diagnostic;

/// The learner's code, to show beside ours.
#[derive(Clone, Serialize)]
pub struct Review {
    pub heading: String,
    pub theirs: String,
    pub ours: String,
    pub why: String,
    /// What Clippy says of their code.
    pub clippy: String,
}

/// Only the first piece of advice is given, so that it fits on the screen.
pub(super) fn describe_lints(lints: Result<Vec<Diagnostic>>) -> String {
    match lints.as_deref() {
        Ok([first, ..]) => format!("Clippy has advice on yours:\n{}", indent(&first.text)),
        Ok([]) => "Clippy, Rust's linter, has no advice on yours.".into(),
        Err(_) => "For Clippy's advice on your code, type `rustup component add clippy`.".into(),
    }
}
