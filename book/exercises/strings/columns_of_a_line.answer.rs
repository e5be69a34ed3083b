//! In one line of a piece's picture, `#` is a square of the piece, and any other character is a
//! gap. Fill in `taken_cols`, which returns the column of each `#`, counting from 0.
//!
//! `line.chars()` gives each character in turn. Add `.enumerate()` to get pairs of an index and a
//! character, as in Python. A single character is written in single quotes.

fn taken_cols(line: &str) -> Vec<usize> {
    let mut cols = Vec::new();
    for (col, character) in line.chars().enumerate() {
        if character == '#' {
            cols.push(col);
        }
    }
    cols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_square_gives_its_column() {
        assert_eq!(taken_cols(".##."), [1, 2]);
        assert_eq!(taken_cols("#. #"), [0, 3]);
        assert_eq!(taken_cols("··#"), [2]);
    }

    #[test]
    fn an_empty_line_has_no_squares() {
        assert!(taken_cols("....").is_empty());
    }
}
