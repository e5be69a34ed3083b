//! `is_free` says whether a block can move into a column of a row. In `taken`, `true` is a square
//! that holds a block. The function panics if the column is outside the row.
//!
//! Use `return` to give `false` for such a column, before the array is read. Python's `or` is
//! written `||`, and `not` is written `!`. The length of the array is `taken.len()`, which is a
//! `usize`.

fn is_free(taken: [bool; 4], col: i32) -> bool {
    !taken[col as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_empty_square_is_free() {
        let taken = [false, true, true, false];
        assert!(is_free(taken, 0));
        assert!(!is_free(taken, 1));
        assert!(is_free(taken, 3));
    }

    #[test]
    fn a_column_outside_the_row_is_not_free() {
        for col in [-2, -1, 4, 5] {
            assert!(!is_free([false; 4], col));
        }
    }
}
