//! A file has one score on each line. Fill in `total`, which adds up the scores. A score may have
//! spaces around it. Skip any line that is not a `u32`.
//!
//! `lines()` gives each line of a text, and `trim()` removes the spaces from both ends.
//! `parse::<u32>()` returns `Ok(number)`, or an `Err` if the text is not such a number.

fn total(text: &str) -> u32 {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_score_is_added() {
        assert_eq!(total("10\n200\n3\n"), 213);
        assert_eq!(total("  40\n5  "), 45);
        assert_eq!(total(""), 0);
    }

    #[test]
    fn other_lines_are_skipped() {
        assert_eq!(total("Scores\n10\n\n-4\nlevel 2\n7"), 17);
    }
}
