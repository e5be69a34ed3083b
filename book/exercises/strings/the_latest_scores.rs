//! `scores` holds the score of every game, with the oldest first. Fill in `latest`, which returns
//! the last `count` scores as a slice. If there are fewer scores than that, it returns all of them.
//!
//! `&list[start..end]` is a slice of a list, and you may leave out either end of the range.
//! `a.saturating_sub(b)` subtracts, but stops at 0.

fn latest(scores: &[u32], count: usize) -> &[u32] {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_scores_are_at_the_end() {
        assert_eq!(latest(&[10, 50, 20, 40], 2), [20, 40]);
        assert_eq!(latest(&[10, 50, 20, 40], 3), [50, 20, 40]);
        assert!(latest(&[10, 50], 0).is_empty());
    }

    #[test]
    fn a_short_list_is_returned_whole() {
        assert_eq!(latest(&[10, 50], 5), [10, 50]);
    }
}
