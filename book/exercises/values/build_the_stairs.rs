//! Some stairs are made of squares. Row 0 has one square, row 1 has two, and so on. At present,
//! `squares_in_stairs` counts only row 0.
//!
//! Use a `for` loop to count every row from 0 up to, but not including, `rows`. `+=` adds to a
//! variable, as in Python, and `mut` allows the variable to change.

fn squares_in_stairs(rows: i32) -> i32 {
    let mut squares = 0;
    let row = 0;
    squares += row + 1;
    squares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_counted() {
        assert_eq!(squares_in_stairs(3), 6);
        assert_eq!(squares_in_stairs(10), 55);
    }

    #[test]
    fn no_rows_have_no_squares() {
        assert_eq!(squares_in_stairs(0), 0);
    }
}
