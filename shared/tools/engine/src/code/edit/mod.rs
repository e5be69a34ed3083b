//! Turns chosen changes into edits for a reader: a label, and enough lines to find the place.
//!
//! An edit is one or more runs of lines. The lines of a run that the reader already has are always
//! the first such lines in their file, reading on from the run before.

mod label;
mod runs;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::align::{Mark, Part};
use super::changes::FileChanges;
use super::outline::Role;
use super::pick::{self, Pick};
use super::{Source, TODO};
use crate::hash;

/// One line of an edit.
pub struct Line {
    pub mark: Mark,
    pub text: String,
    /// Its file and its index there, since a line's colours depend on the lines before it.
    pub source: Arc<Source>,
    pub index: usize,
}

impl Line {
    pub fn new(mark: Mark, source: &Arc<Source>, index: usize) -> Line {
        Line {
            mark,
            text: source.lines[index].clone(),
            source: source.clone(),
            index,
        }
    }
}

pub struct Edit {
    pub path: String,
    /// What to do and where, with names in backticks: "add after `Board::new`".
    pub label: String,
    /// Where its first change is in the reader's file, counting from 1.
    pub line: usize,
    pub runs: Vec<Vec<Line>>,
    /// The reader's file, before this edit.
    pub before: String,
    /// The lines of `before` that `pasted` takes the place of.
    pub replaced: Range<usize>,
    /// What its Copy button gives.
    pub pasted: String,
    /// Whether that is all of an item, since the edit changes it in several places.
    pub is_whole: bool,
    /// The name of the item that it changes, if the reader has that item already.
    pub item: Option<String>,
}

impl Edit {
    /// A name by which a page can ask about it.
    pub fn id(&self) -> String {
        let text = [&self.path, &self.label, &self.before, &self.pasted];
        format!(
            "{:x}",
            hash::fnv1a(text.into_iter().flat_map(|it| it.bytes()))
        )
    }

    /// The reader's file, after this edit.
    pub fn after(&self) -> String {
        let mut lines: Vec<&str> = self.before.split_inclusive('\n').collect();
        lines.splice(self.replaced.clone(), [self.pasted.as_str()]);
        lines.concat()
    }

    /// How many lines it adds, or removes, that are not blank.
    pub fn count(&self, mark: Mark) -> usize {
        let lines = self.runs.iter().flatten();
        lines
            .filter(|it| it.mark == mark && !it.text.trim().is_empty())
            .count()
    }

    /// The lines that it has the reader type.
    pub fn added(&self) -> impl Iterator<Item = &str> {
        self.runs
            .iter()
            .flatten()
            .filter(|line| line.mark == Mark::Added)
            .map(|line| line.text.as_str())
    }
}

impl FileChanges {
    /// Makes the changes to the named items, or to all, and returns them as edits for a reader.
    pub fn show(&mut self, names: &[String], pick: Option<&Pick>) -> Result<Vec<Edit>> {
        let chosen = pick::rows(self, names, pick)?;
        mark_partial_items(self, &chosen);
        let mut edits = Vec::new();
        for parts in group_parts(self, &chosen) {
            let changed: Vec<usize> = parts
                .iter()
                .flat_map(|&part| self.parts[part].rows.clone())
                .filter(|row| chosen.contains(row))
                .collect();
            edits.push(EditBuilder::new(self, &parts, &changed).build());
            for row in changed {
                self.rows[row].done = true;
            }
        }
        Ok(edits)
    }
}

/// An item that has partly come, or will only partly go, is one that the reader changes. So it is
/// marked as being in both versions.
fn mark_partial_items(file: &mut FileChanges, chosen: &BTreeSet<usize>) {
    for index in 0..file.parts.len() {
        let part = &file.parts[index];
        let is_left = |row| !chosen.contains(&row) && !file.text(row).is_empty();
        let is_partial = match part.mark {
            Mark::Added => file.reader_has(part),
            _ => file.pending_rows(index).any(is_left),
        };
        let is_chosen = file.pending_rows(index).any(|row| chosen.contains(&row));
        if is_partial && is_item(part) && is_chosen {
            file.parts[index].mark = Mark::Same;
        }
    }
}

/// Whether a part is more than the opening or the closing brace of a block.
fn is_item(part: &Part) -> bool {
    matches!(part.piece.role, Role::Item | Role::File)
}

/// Items that come or go side by side make one edit. A changed item is an edit of its own.
fn group_parts(file: &FileChanges, chosen: &BTreeSet<usize>) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut can_join = false;
    for (index, part) in file.parts.iter().enumerate() {
        if part.rows.clone().any(|row| chosen.contains(&row)) {
            match groups.last_mut() {
                Some(group) if can_join && part.mark != Mark::Same => group.push(index),
                _ => groups.push(vec![index]),
            }
            can_join = part.mark != Mark::Same;
        } else if file.reader_has(part) {
            can_join = false;
        }
    }
    groups
}

/// Makes one edit.
struct EditBuilder<'a> {
    file: &'a FileChanges,
    /// The parts that the edit changes.
    parts: &'a [usize],
    /// The rows that it changes.
    changed: &'a [usize],
    /// The rows that the reader has, and those that the edit adds. A `place` is an index of this.
    view: Vec<usize>,
}

impl<'a> EditBuilder<'a> {
    fn new(file: &'a FileChanges, parts: &'a [usize], changed: &'a [usize]) -> Self {
        let view = (0..file.rows.len())
            .filter(|row| file.rows[*row].is_present() || changed.contains(row))
            .collect();
        EditBuilder {
            file,
            parts,
            changed,
            view,
        }
    }

    fn build(&self) -> Edit {
        let mut shown: BTreeSet<usize> = self.places(|row| self.changed.contains(&row)).collect();
        let line = shown.first().map_or(1, |place| place + 1);
        let first = line - 1;
        let changes = first..shown.last().map_or(first, |place| place + 1);
        // Whatever a learner has tried in a gap must be replaced too.
        let fills_a_gap =
            |&place: &usize| self.mark(place) == Mark::Removed && self.text(place).contains(TODO);
        let is_whole = changes.len() > shown.len() || shown.iter().any(fills_a_gap);
        let span = if is_whole {
            self.whole_item().unwrap_or(changes)
        } else {
            changes
        };
        let old_line = |end| (0..end).filter(|&it| self.mark(it) != Mark::Added).count();
        let label = self.label_and_add_context(&mut shown);
        let runs = self.unambiguous_runs(shown);
        Edit {
            path: self.file.path.clone(),
            label,
            line,
            runs: runs.iter().map(|run| self.lines(run)).collect(),
            before: self.file.current(),
            replaced: old_line(span.start)..old_line(span.end),
            pasted: span
                .filter(|&place| self.mark(place) != Mark::Removed)
                .flat_map(|place| [self.text(place), "\n"])
                .collect(),
            is_whole,
            item: self
                .whole_item()
                .map(|_| self.first_part().piece.name.clone()),
        }
    }

    /// The lines of a run. Within each change, the removed lines come first.
    fn lines(&self, run: &[usize]) -> Vec<Line> {
        let mut lines = Vec::new();
        for &place in run {
            let row = self.file.rows[self.view[place]];
            lines.push(Line::new(self.mark(place), self.file.source(row), row.line));
        }
        for change in lines.split_mut(|line| line.mark == Mark::Same) {
            change.sort_by_key(|line| line.mark == Mark::Added);
        }
        lines
    }

    /// The places of the item that the edit changes, if it changes just one.
    fn whole_item(&self) -> Option<Range<usize>> {
        let part = self.first_part();
        if part.mark != Mark::Same || !is_item(part) {
            return None;
        }
        let places: Vec<usize> = self.places(|row| part.rows.contains(&row)).collect();
        let first = places.iter().find(|&&place| !self.text(place).is_empty())?;
        Some(*first..places.last()? + 1)
    }

    fn first_part(&self) -> &Part {
        &self.file.parts[self.parts[0]]
    }

    /// The places whose rows are wanted.
    fn places(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.view.len()).filter(move |&place| is_wanted(self.view[place]))
    }

    fn text(&self, place: usize) -> &str {
        self.file.text(self.view[place])
    }

    /// What this edit does to a line.
    fn mark(&self, place: usize) -> Mark {
        let row = self.view[place];
        if self.changed.contains(&row) {
            self.file.rows[row].mark
        } else {
            Mark::Same
        }
    }

    /// The places of the line that names a part. There are two if the edit changes that line.
    fn head_places(&self, part: &Part) -> Vec<usize> {
        self.places(|row| part.rows.contains(&row) && self.file.rows[row].is_head)
            .collect()
    }

    /// The places of the line that opens the block called `name`, looking back from a part.
    fn opening_places(&self, name: &str, before: usize) -> Vec<usize> {
        self.file.parts[..before]
            .iter()
            .rfind(|part| part.piece.role == Role::Open && part.piece.name == name)
            .map(|part| self.head_places(part))
            .unwrap_or_default()
    }
}
