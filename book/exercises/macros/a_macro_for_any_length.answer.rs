//! `snake![2 => 5]` makes a list that holds one square, in row 2 and column 5.
//!
//! Change the macro so that it takes any number of squares, with commas between them, and keeps
//! them in order. Use one rule, with a repetition.

#[derive(Debug, PartialEq)]
struct Square {
    row: i32,
    col: i32,
}

macro_rules! snake {
    ($($row:expr => $col:expr),*) => {
        vec![$(Square { row: $row, col: $col }),*]
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snake_may_have_one_square() {
        assert_eq!(snake![2 => 5], [Square { row: 2, col: 5 }]);
    }

    #[test]
    fn a_snake_may_have_many_squares() {
        let body = snake![0 => 0, 0 => 1, 0 => 2, 1 => 2, 1 + 1 => 2];
        assert_eq!(body.len(), 5);
        assert_eq!(body[1], Square { row: 0, col: 1 });
        assert_eq!(body[4], Square { row: 2, col: 2 });
    }
}
