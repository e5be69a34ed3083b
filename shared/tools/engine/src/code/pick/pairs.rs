//! Pairs each removed line with the added line that it becomes, by how similar they are.

use crate::code::align::Mark;
use crate::code::changes::FileChanges;
use crate::code::consecutive_runs;

/// Lines that have less in common than this percentage are never a pair.
const MIN_SIMILARITY: usize = 50;

/// Puts each removed line just before the added line that it becomes, so that either change can be
/// made alone and leave the lines in order. Returns the removed rows that have such a partner.
pub fn pair_up(file: &mut FileChanges, part: usize) -> Vec<usize> {
    let pending: Vec<usize> = file.pending_rows(part).collect();
    let mut pairs = Vec::new();
    for run in consecutive_runs(&pending) {
        let (old, new): (Vec<usize>, Vec<usize>) = run
            .iter()
            .partition(|&&row| file.rows[row].mark == Mark::Removed);
        let best = best_scores(file, &old, &new);
        let mut reordered = Vec::new();
        let mut i = 0;
        let mut j = 0;
        while i < old.len() || j < new.len() {
            if i < old.len() && best[i][j] == best[i + 1][j] {
                reordered.push(file.rows[old[i]]);
                i += 1;
            } else if best[i][j] == best[i][j + 1] {
                reordered.push(file.rows[new[j]]);
                j += 1;
            } else {
                pairs.push(run[0] + reordered.len());
                reordered.extend([file.rows[old[i]], file.rows[new[j]]]);
                i += 1;
                j += 1;
            }
        }
        file.rows[run[0]..run[0] + run.len()].copy_from_slice(&reordered);
    }
    pairs
}

/// A table as for a longest common subsequence. `[i][j]` is the greatest total similarity that
/// pairs from `old[i..]` and `new[j..]` can have.
fn best_scores(file: &FileChanges, old: &[usize], new: &[usize]) -> Vec<Vec<usize>> {
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let paired = best[i + 1][j + 1] + similarity(file.text(old[i]), file.text(new[j]));
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    best
}

/// The percentage of two lines that is a common prefix or suffix, or 0 if that is too little.
fn similarity(a: &str, b: &str) -> usize {
    let a = a.trim();
    let b = b.trim();
    let prefix = count_equal(a.bytes(), b.bytes());
    let suffix = count_equal(a.bytes().rev(), b.bytes().rev());
    let common = (prefix + suffix).min(a.len()).min(b.len());
    let percent = 200 * common / (a.len() + b.len()).max(1);
    if percent < MIN_SIMILARITY { 0 } else { percent }
}

/// How many bytes are equal before the first that differs.
fn count_equal(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}
