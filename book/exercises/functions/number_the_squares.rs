//! The squares of a board are numbered from 0, along the top row and then along each row below it.
//! So a square's number is its row times the number of columns, plus its column.
//!
//! Write the function `square_number`. It takes `row`, `col` and `cols`, in that order, and returns
//! the square's number. All of these are `i32` values.

// Write `square_number` here.

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_numbered_row_by_row() {
        assert_eq!(square_number(0, 3, 8), 3);
        assert_eq!(square_number(2, 1, 8), 17);
        assert_eq!(square_number(2, 1, 10), 21);
    }
}
