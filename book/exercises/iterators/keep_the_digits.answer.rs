//! In a row such as "3..1.2", each digit is the length of a block. Write `block_lengths`, which
//! lists those lengths in order. Use `filter_map`, with no `for`, `while`, `loop` or `unwrap`.
//!
//! `text.chars()` gives the letters of a text. `letter.to_digit(10)` gives `Some` with the
//! value of a digit, and `None` for any other letter.

fn block_lengths(row: &str) -> Vec<u32> {
    row.chars()
        .filter_map(|letter| letter.to_digit(10))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_digits_are_kept() {
        assert_eq!(block_lengths("3..1.2"), [3, 1, 2]);
        assert_eq!(block_lengths("#4#"), [4]);
        assert!(block_lengths("....").is_empty());
    }
}
