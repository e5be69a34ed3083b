//! `empty_squares` should return the number of squares that have no block on them. Its arithmetic
//! is right, but it does not compile.
//!
//! Fix it without using `return`.

fn empty_squares(rows: i32, cols: i32, taken: i32) -> i32 {
    let squares = rows * cols;
    squares - taken;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taken_squares_are_not_empty() {
        assert_eq!(empty_squares(10, 8, 5), 75);
        assert_eq!(empty_squares(2, 3, 6), 0);
    }
}
