//! Gathers the lines to show into runs that a reader cannot misplace.

use std::collections::BTreeSet;

use super::Editor;
use crate::code::align::Mark;

/// Leaving out this few lines would save nothing.
const SHORT_GAP: usize = 2;

impl Editor<'_> {
    /// Shows more lines until no run could be mistaken for an earlier place in the file.
    pub(super) fn unambiguous_runs(&self, mut shown: BTreeSet<usize>) -> Vec<Vec<usize>> {
        let present: Vec<usize> = (0..self.view.len())
            .filter(|&place| self.mark(place) != Mark::Added)
            .collect();
        let text: Vec<&str> = present
            .iter()
            .map(|&place| self.file.text(self.view[place]))
            .collect();
        let inside = self.file.parts[self.parts[0]].piece.inside.as_ref();
        let mut opening = inside.map(|block| self.opening(block, self.parts[0]));
        loop {
            let listed: Vec<usize> = shown.iter().copied().collect();
            for pair in listed
                .windows(2)
                .filter(|pair| pair[1] - pair[0] <= SHORT_GAP + 1)
            {
                shown.extend(pair[0]..pair[1]);
            }
            let listed: Vec<usize> = shown.iter().copied().collect();
            let runs: Vec<&[usize]> = listed.chunk_by(|a, b| a + 1 == *b).collect();
            let mut from = 0;
            let mistakable = runs.iter().find(|run| {
                let start = present.partition_point(|&place| place < run[0]);
                let end = present.partition_point(|&place| place <= run[run.len() - 1]);
                let earlier = (from..start).any(|at| text[at..].starts_with(&text[start..end]));
                from = end;
                earlier
            });
            match (mistakable, opening.take()) {
                (None, _) => return runs.into_iter().map(<[usize]>::to_vec).collect(),
                (Some(_), Some(opening)) => shown.extend(opening),
                (Some(run), None) => shown.extend([run[0] - 1]),
            }
        }
    }
}
