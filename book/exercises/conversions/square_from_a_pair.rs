//! Implement `From`, so that a pair of `i32` can be converted to a `Square`.
//!
//! The first number of the pair is the row, and the second is the column. The type of such a
//! pair is written `(i32, i32)`, and `let (row, col) = pair;` takes it apart.

#[derive(Debug, PartialEq)]
struct Square {
    row: i32,
    col: i32,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn from_and_into_both_work() {
        assert_eq!(Square::from((2, 7)), Square { row: 2, col: 7 });
        let square: Square = (-1, 0).into();
        assert_eq!(square, Square { row: -1, col: 0 });
    }
}
