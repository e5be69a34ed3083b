//! Diffs two versions of a file: first their pieces by name, and then the lines of each piece.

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

/// One line of a diff.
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
    let mut alignment = Alignment::default();
    for operation in capture_diff_slices(Algorithm::Myers, &piece_keys(old), &piece_keys(new)) {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        let old_pieces = &old.pieces[old_range];
        let new_pieces = &new.pieces[new_range];
        if tag == DiffTag::Equal {
            for (before, after) in old_pieces.iter().zip(new_pieces) {
                let start = alignment.push_gap(before, after);
                alignment.push_line_diff(old, new, before, after);
                alignment.push_part(Mark::Same, after, start);
            }
        } else {
            for piece in old_pieces {
                alignment.push_unmatched(Mark::Removed, piece);
            }
            for piece in new_pieces {
                alignment.push_unmatched(Mark::Added, piece);
            }
        }
    }
    alignment
}

/// Pieces with equal keys are two versions of the same piece.
fn piece_keys(source: &Source) -> Vec<(&str, Option<&str>, Role)> {
    source
        .pieces
        .iter()
        .map(|piece| (piece.name.as_str(), piece.inside.as_deref(), piece.role))
        .collect()
}

impl Alignment {
    fn push_rows(&mut self, mark: Mark, lines: Range<usize>, head: Option<usize>) {
        self.rows.extend(lines.map(|line| Row {
            mark,
            line,
            is_head: Some(line) == head,
            done: false,
        }));
    }

    /// Makes a part of all the rows from `start` on.
    fn push_part(&mut self, mark: Mark, piece: &Piece, start: usize) {
        self.parts.push(Part {
            piece: piece.clone(),
            mark,
            rows: start..self.rows.len(),
        });
    }

    /// Adds a piece that only one version has.
    fn push_unmatched(&mut self, mark: Mark, piece: &Piece) {
        let start = self.rows.len();
        let lines = piece.lines.start - piece.gap..piece.lines.end;
        self.push_rows(mark, lines, Some(piece.head));
        self.push_part(mark, piece, start);
    }

    /// Adds the empty lines above a piece that both versions have. Returns the piece's first row.
    fn push_gap(&mut self, before: &Piece, after: &Piece) -> usize {
        let mut start = self.rows.len();
        let kept = before.gap.min(after.gap);
        let surplus = |piece: &Piece| piece.lines.start - piece.gap..piece.lines.start - kept;
        self.push_rows(Mark::Removed, surplus(before), None);
        self.push_rows(Mark::Added, surplus(after), None);
        // An empty line that comes or goes with the piece above is part of that piece's change.
        if let Some(above) = self.parts.last_mut()
            && above.mark != Mark::Same
        {
            start = self.rows.len();
            above.rows.end = start;
        }
        let kept_lines = after.lines.start - kept..after.lines.start;
        self.push_rows(Mark::Same, kept_lines, None);
        start
    }

    /// Adds the lines of a piece that both versions have.
    fn push_line_diff(&mut self, old: &Source, new: &Source, before: &Piece, after: &Piece) {
        let old_lines = &old.lines[before.lines.clone()];
        let new_lines = &new.lines[after.lines.clone()];
        if old_lines == new_lines {
            self.push_rows(Mark::Same, after.lines.clone(), Some(after.head));
            return;
        }
        let mut push = |mark, piece: &Piece, within: Range<usize>| {
            let lines = piece.lines.start + within.start..piece.lines.start + within.end;
            self.push_rows(mark, lines, Some(piece.head));
        };
        for operation in capture_diff_slices(Algorithm::Patience, old_lines, new_lines) {
            let (tag, old_range, new_range) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                push(Mark::Same, after, new_range);
            } else {
                push(Mark::Removed, before, old_range);
                push(Mark::Added, after, new_range);
            }
        }
    }
}
