//! `label_width` measures any text. `score_width` uses it to measure a score, but does not compile.
//!
//! Fix `score_width`. Do not change `label_width`, because the tests also call it with text in
//! quotes.

const LETTER_WIDTH: usize = 12;

fn label_width(text: &str) -> usize {
    text.chars().count() * LETTER_WIDTH
}

fn score_width(score: u32) -> usize {
    let label = score.to_string();
    label_width(label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_in_quotes_can_be_measured() {
        assert_eq!(label_width("Pause"), 60);
    }

    #[test]
    fn a_longer_score_is_wider() {
        assert_eq!(score_width(7), 12);
        assert_eq!(score_width(1500), 48);
    }
}
