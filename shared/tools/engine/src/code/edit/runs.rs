//! Groups an edit's lines into runs, each with enough context to match only the right place.

use std::collections::BTreeSet;

use super::EditBuilder;
use crate::code::align::Mark;
use crate::code::consecutive_runs;

/// Leaving out this few lines would save nothing, so they are shown.
const MAX_FILLED_GAP: usize = 2;

impl EditBuilder<'_> {
    /// Shows more lines until no run could be mistaken for an earlier place in the file.
    pub(super) fn unambiguous_runs(&self, mut shown: BTreeSet<usize>) -> Vec<Vec<usize>> {
        let inside = self.first_part().piece.inside.as_ref();
        let mut opening = inside.map(|block| self.opening_places(block, self.parts[0]));
        loop {
            fill_short_gaps(&mut shown);
            let places: Vec<usize> = shown.iter().copied().collect();
            let runs: Vec<Vec<usize>> = consecutive_runs(&places).map(Vec::from).collect();
            let Some(run) = self.first_ambiguous_run(&runs) else {
                return runs;
            };
            // Try the line that opens the block first, and after that one more line at a time.
            if let Some(opening) = opening.take() {
                shown.extend(opening);
            } else {
                shown.insert(run[0] - 1);
            }
        }
    }

    /// The first run whose old lines also occur between the run before and its own place.
    fn first_ambiguous_run<'r>(&self, runs: &'r [Vec<usize>]) -> Option<&'r [usize]> {
        let present: Vec<usize> = (0..self.view.len())
            .filter(|&place| self.mark(place) != Mark::Added)
            .collect();
        let text: Vec<&str> = present.iter().map(|&place| self.text(place)).collect();
        let mut previous_end = 0;
        for run in runs {
            let start = present.partition_point(|&place| place < run[0]);
            let end = present.partition_point(|&place| place <= run[run.len() - 1]);
            if (previous_end..start).any(|at| text[at..].starts_with(&text[start..end])) {
                return Some(run);
            }
            previous_end = end;
        }
        None
    }
}

fn fill_short_gaps(shown: &mut BTreeSet<usize>) {
    let places: Vec<usize> = shown.iter().copied().collect();
    for pair in places.windows(2) {
        let gap = pair[0] + 1..pair[1];
        if gap.len() <= MAX_FILLED_GAP {
            shown.extend(gap);
        }
    }
}
