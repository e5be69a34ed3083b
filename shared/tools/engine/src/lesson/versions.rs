//! Our code at each checkpoint of a chapter, and how much of it a learner has typed.
//!
//! Number 0 is the step before. The lines of a turn are the learner's own, and are never compared
//! with ours.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::position::Lines;
use super::statements::{Statement, Statements};
use super::unmet::Unmet;
use crate::checkpoint::Checkpoint;
use crate::checkpoint::turn::Turn;
use crate::code::{Source, select};
use crate::folder::{Files, only_src};

/// Each list is indexed by the checkpoint's number.
pub struct Versions {
    pub code: Vec<Files>,
    pub turns: Vec<Option<Arc<Turn>>>,
    lines: Vec<Lines>,
    statements: Vec<Statements>,
    /// The statements that each number has more or fewer of than the one before it.
    changes: Vec<Vec<Statement>>,
    our_words: BTreeSet<String>,
    /// The functions that the learner may have written, in this step or before it.
    own_functions: BTreeSet<String>,
}

/// A learner's code, ready to be compared with the versions.
pub struct Typed<'a> {
    ours: &'a Versions,
    theirs: Statements,
    /// The first and the last of the numbers whose code it is most like.
    pub nearest: (usize, usize),
}

impl Versions {
    pub fn new(
        before: Files,
        checkpoints: &[Checkpoint],
        own_functions: BTreeSet<String>,
    ) -> Versions {
        let mut code = vec![only_src(before)];
        let mut turns = vec![None];
        for checkpoint in checkpoints {
            code.push(only_src(checkpoint.files.clone()));
            turns.push(checkpoint.turn.clone());
        }
        let statements: Vec<Statements> = code.iter().map(Statements::of).collect();
        let mut versions = Versions {
            lines: code.iter().map(Lines::of).collect(),
            our_words: statements
                .iter()
                .flat_map(Statements::words)
                .cloned()
                .collect(),
            changes: vec![Vec::new()],
            code,
            turns,
            statements,
            own_functions,
        };
        for number in 1..versions.code.len() {
            versions.changes.push(versions.changes_at(number));
            versions.leave_out_turn(number);
        }
        versions
    }

    fn changes_at(&self, number: usize) -> Vec<Statement> {
        let old = &self.statements[number - 1];
        let new = &self.statements[number];
        let is_in_changed_file = |it: &&Statement| {
            self.code[number - 1].get(&it.file) != self.code[number].get(&it.file)
        };
        let added = new
            .all()
            .filter(is_in_changed_file)
            .filter(|it| new.count(it) > old.count(it));
        let removed = old
            .all()
            .filter(is_in_changed_file)
            .filter(|it| new.count(it) < old.count(it));
        added.chain(removed).cloned().collect()
    }

    fn leave_out_turn(&mut self, number: usize) {
        let Some(turn) = &self.turns[number] else {
            return;
        };
        let files = [&turn.start, &turn.end].map(|source| file_of(turn, source));
        let [start, end] = files.each_ref().map(Statements::of);
        let is_in_body =
            |it: &Statement| turn.has_function(&it.file, &it.function) && !it.is_signature();
        self.changes[number].retain(|it| start.count(it) == end.count(it) && !is_in_body(it));
        let [start, end] = files.each_ref().map(Lines::of);
        for (index, lines) in self.lines.iter_mut().enumerate() {
            if index < number {
                lines.remove_difference(&start, &end);
            } else {
                lines.remove_difference(&end, &start);
            }
        }
    }

    /// Whether a checkpoint has nothing to type but its turn.
    pub fn is_only_a_turn(&self, number: usize) -> bool {
        self.changes[number].is_empty()
    }

    pub fn compare(&self, code: &Files) -> Typed<'_> {
        Typed {
            ours: self,
            theirs: Statements::of_learner(code, &self.our_words),
            nearest: Lines::of(code).nearest(&self.lines),
        }
    }
}

impl Typed<'_> {
    /// Whether the code has at least three quarters of a checkpoint's changes, even with slips.
    pub fn has_most_of(&self, number: usize) -> bool {
        let ours = &self.ours.statements;
        let is_untyped = |wanted: &&Statement| {
            let mistyped = self.theirs.mistyped(wanted, &ours[number]);
            mistyped.is_none_or(|theirs| ours[number - 1].count_like(theirs) > 0)
        };
        let unmet = self.unmet(number, number).unwrap_or_default();
        let lacking = unmet.missing.iter().filter(is_untyped).count() + unmet.left_in.len();
        lacking * 4 <= self.ours.changes[number].len()
    }

    /// The next number if the learner has typed any of it, or else this one.
    pub fn horizon(&self, number: usize) -> usize {
        let Some(changes) = self.ours.changes.get(number + 1) else {
            return number;
        };
        let is_typed = |it: &Statement| {
            let count = self.ours.statements[number].count(it);
            self.ours.statements[number + 1].count(it) > count && self.theirs.count(it) > count
        };
        number + usize::from(changes.iter().any(is_typed))
    }

    /// What the code lacks of one checkpoint's changes, but for those that `horizon` changes again.
    pub fn unmet(&self, number: usize, horizon: usize) -> Option<Unmet> {
        let mut unmet = Unmet {
            checkpoint: number,
            ..Unmet::default()
        };
        let before = &self.ours.statements[number - 1];
        let versions = &self.ours.statements[number..=horizon];
        let ours = &versions[0];
        for statement in self.changes_to_type(number, horizon) {
            let counts = versions.iter().map(|it| it.count(statement));
            if ours.count(statement) < before.count(statement) {
                if Some(self.theirs.count(statement)) > counts.max() {
                    unmet.left_in.push(statement.clone());
                }
            } else if Some(self.theirs.count_like(statement)) < counts.min() {
                unmet.missing.push(statement.clone());
            } else if let Some((theirs, place)) = self.theirs.misplaced(statement, ours)
                && versions
                    .iter()
                    .all(|it| it.misplaced(statement, ours).is_none())
            {
                unmet.misplaced.push((theirs.clone(), place));
            }
        }
        (unmet.count() > 0).then_some(unmet)
    }

    /// A checkpoint's changes, but for those in functions that are the learner's own.
    fn changes_to_type(&self, number: usize, horizon: usize) -> Vec<&Statement> {
        // A later turn makes a function theirs, with all that was typed in it before.
        let turns = self.ours.turns[number + 1..=horizon].iter().flatten();
        let mut changes: Vec<&Statement> = self.ours.changes[number].iter().collect();
        changes.retain(|it| {
            !turns
                .clone()
                .any(|turn| turn.has_function(&it.file, &it.function))
        });
        let is_needed =
            |it: &&Statement| it.is_signature() || !self.is_written_otherwise(it, number, horizon);
        // If nothing else would show that the checkpoint was done, the learner must say so.
        if changes.iter().any(is_needed) {
            changes.retain(is_needed);
        }
        changes
    }

    /// Whether a statement is in a function that the learner wrote, and that is unlike ours.
    fn is_written_otherwise(&self, statement: &Statement, number: usize, horizon: usize) -> bool {
        let Statement { file, function, .. } = statement;
        if !self.ours.own_functions.contains(function) || !self.theirs.has_function(file, function)
        {
            return false;
        }
        let versions = &self.ours.statements[number - 1..=horizon];
        let in_function = versions[0]
            .all()
            .filter(|it| it.file == *file && it.function == *function);
        let mut unchanged = in_function.filter(|it| versions.iter().all(|ours| ours.count(it) > 0));
        unchanged.any(|it| self.theirs.count_like(it) == 0)
    }

    /// Adds what the learner may have typed in place of the missing statements.
    pub fn explain(&self, unmet: Unmet, at: usize) -> Unmet {
        unmet.with_mistyped(&self.theirs, &self.ours.statements[at])
    }

    /// Whether one of a turn's functions is known to differ from the way that it began.
    pub fn has_attempted(&self, turn: &Turn) -> bool {
        let start = Statements::of(&file_of(turn, &turn.start));
        let mut names = turn.items.iter().map(|item| select::last_segment(item));
        names.any(|name| {
            self.theirs.has_function(&turn.path, name)
                && !self.theirs.same_function(&start, &turn.path, name)
        })
    }
}

fn file_of(turn: &Turn, source: &Source) -> Files {
    Files::from([(turn.path.clone(), source.lines.join("\n").into())])
}
