//! What a learner's code lacks of one checkpoint's changes, and the words for that.

use checker::report::indent;

use super::statements::{Statement, Statements};
use crate::names::count;

/// More differences than this are counted, and not listed.
pub const MAX_LISTED: usize = 4;

#[derive(Clone, Default)]
pub struct Unmet {
    pub checkpoint: usize,
    pub missing: Vec<Statement>,
    /// What the checkpoint takes out, and the code still has.
    pub left_in: Vec<Statement>,
    /// The learner's statement, and where the book has it.
    pub misplaced: Vec<(Statement, String)>,
    /// For each of the first few that are missing, what the learner typed in its place.
    pub(super) mistyped: Vec<Option<Statement>>,
}

impl Unmet {
    pub fn count(&self) -> usize {
        self.missing.len() + self.left_in.len() + self.misplaced.len()
    }

    /// Adds what the learner may have typed in place of the missing statements.
    pub(super) fn with_mistyped(mut self, theirs: &Statements, ours: &Statements) -> Unmet {
        let first_few = self.missing.iter().take(MAX_LISTED);
        self.mistyped = first_few
            .map(|it| theirs.mistyped(it, ours).cloned())
            .collect();
        self
    }

    pub fn describe(&self) -> String {
        let mut entries = Vec::new();
        for (index, ours) in self.missing.iter().enumerate() {
            entries.push(match self.mistyped.get(index).and_then(Option::as_ref) {
                Some(theirs) => side_by_side(ours, theirs),
                None => listed("The book has this, and your code does not", ours),
            });
        }
        let heading = "The book removes this, and your code still has it";
        entries.extend(self.left_in.iter().map(|it| listed(heading, it)));
        for (theirs, place) in &self.misplaced {
            let Statement { file, line, .. } = theirs;
            let heading = format!("This is at {file}:{line}, but the book has it {place}:");
            entries.push((heading, indent(theirs.first_line())));
        }
        entries.dedup();

        let mut text = String::new();
        let shown = &entries[..entries.len().min(MAX_LISTED)];
        for group in shown.chunk_by(|a, b| a.0 == b.0) {
            text += &format!("{}\n", group[0].0);
            text.extend(group.iter().map(|(_, lines)| lines.as_str()));
        }
        if entries.len() > shown.len() {
            let more = count(entries.len() - shown.len(), "more line");
            text += &format!("    (and {more})\n");
        }
        text
    }
}

/// A heading, and the line to go under it.
fn listed(heading: &str, statement: &Statement) -> (String, String) {
    let place = match statement.function.as_str() {
        "" => statement.file.clone(),
        function => format!("{} (`{function}`)", statement.file),
    };
    (
        format!("{heading}, in {place}:"),
        indent(statement.first_line()),
    )
}

/// Of a statement with several lines, this quotes the first line that differs.
fn side_by_side(ours: &Statement, theirs: &Statement) -> (String, String) {
    let first_difference = |one: &Statement, other: &Statement| {
        let mut lines = one.lines.iter();
        lines.position(|it| !other.lines.contains(it)).unwrap_or(0)
    };
    let our_line = &ours.lines[first_difference(ours, theirs)];
    let index = first_difference(theirs, ours);
    let number = theirs.line + index;
    (
        format!(
            "Your code differs from the book at {}:{number}:",
            theirs.file
        ),
        indent(&format!(
            "book:  {our_line}\nyours: {}",
            theirs.lines[index]
        )),
    )
}
