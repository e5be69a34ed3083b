//! Lays two versions of a file side by side, as one list of rows in named parts.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Source;
use super::outline::{Piece, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Same,
    Added,
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub mark: Mark,
    /// Counting from 0: in the old version if the row is removed, and otherwise in the new.
    pub line: usize,
    /// Whether this is the line that names its part.
    pub is_head: bool,
    /// Whether a page has shown this change yet.
    pub done: bool,
}

impl Row {
    /// Whether a reader who has made the changes shown so far has this line in their file.
    pub fn is_present(self) -> bool {
        match self.mark {
            Mark::Same => true,
            Mark::Added => self.done,
            Mark::Removed => !self.done,
        }
    }

    pub fn is_pending(self) -> bool {
        self.mark != Mark::Same && !self.done
    }
}

/// A piece of either version, or of both (`Mark::Same`), though its lines may differ.
#[derive(Clone)]
pub struct Part {
    pub piece: Piece,
    pub mark: Mark,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub struct Alignment {
    pub rows: Vec<Row>,
    pub parts: Vec<Part>,
}

pub fn align(old: &Source, new: &Source) -> Alignment {
    fn keys(source: &Source) -> Vec<(&str, Option<&str>, Role)> {
        source
            .pieces
            .iter()
            .map(|piece| (&*piece.name, piece.inside.as_deref(), piece.role))
            .collect()
    }
    let mut alignment = Alignment::default();
    // Where the parts begin that have come or gone since the last that both versions have.
    let mut unmatched = 0;
    for operation in capture_diff_slices(Algorithm::Myers, &keys(old), &keys(new)) {
        let (tag, before, after) = operation.as_tag_tuple();
        let (before, after) = (&old.pieces[before], &new.pieces[after]);
        if tag == DiffTag::Equal {
            for (before, after) in before.iter().zip(after) {
                alignment.both(old, new, before, after, unmatched < alignment.parts.len());
                unmatched = alignment.parts.len();
            }
        } else {
            before
                .iter()
                .for_each(|piece| alignment.only(Mark::Removed, piece));
            after
                .iter()
                .for_each(|piece| alignment.only(Mark::Added, piece));
        }
    }
    alignment
}

impl Alignment {
    fn push(&mut self, mark: Mark, lines: Range<usize>, head: Option<usize>) {
        self.rows.extend(lines.map(|line| Row {
            mark,
            line,
            is_head: Some(line) == head,
            done: false,
        }));
    }

    fn only(&mut self, mark: Mark, piece: &Piece) {
        let start = self.rows.len();
        self.push(
            mark,
            piece.lines.start - piece.gap..piece.lines.end,
            Some(piece.head),
        );
        self.parts.push(Part {
            piece: piece.clone(),
            mark,
            rows: start..self.rows.len(),
        });
    }

    fn both(
        &mut self,
        old: &Source,
        new: &Source,
        before: &Piece,
        after: &Piece,
        follows_change: bool,
    ) {
        let mut start = self.rows.len();
        let kept = before.gap.min(after.gap);
        self.push(
            Mark::Removed,
            before.lines.start - before.gap..before.lines.start - kept,
            None,
        );
        self.push(
            Mark::Added,
            after.lines.start - after.gap..after.lines.start - kept,
            None,
        );
        // An empty line that comes or goes with a neighbour is that neighbour's change, not this one's.
        if follows_change && let Some(neighbour) = self.parts.last_mut() {
            start = self.rows.len();
            neighbour.rows.end = start;
        }
        self.push(
            Mark::Same,
            after.lines.start - kept..after.lines.start,
            None,
        );

        let lines = (
            &old.lines[before.lines.clone()],
            &new.lines[after.lines.clone()],
        );
        if lines.0 == lines.1 {
            self.push(Mark::Same, after.lines.clone(), Some(after.head));
        } else {
            let within = |piece: &Piece, range: Range<usize>| {
                piece.lines.start + range.start..piece.lines.start + range.end
            };
            for operation in capture_diff_slices(Algorithm::Patience, lines.0, lines.1) {
                let (tag, removed, added) = operation.as_tag_tuple();
                if tag == DiffTag::Equal {
                    self.push(Mark::Same, within(after, added), Some(after.head));
                } else {
                    self.push(Mark::Removed, within(before, removed), Some(before.head));
                    self.push(Mark::Added, within(after, added), Some(after.head));
                }
            }
        }
        self.parts.push(Part {
            piece: after.clone(),
            mark: Mark::Same,
            rows: start..self.rows.len(),
        });
    }
}
