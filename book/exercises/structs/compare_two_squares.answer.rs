//! `is_on_goal` compares two squares with `==`. It does not compile, because a new struct cannot be
//! compared.
//!
//! Fix it by changing only the `derive` line. The tests also print a square, so keep `Debug`.

#[derive(Debug, PartialEq)]
struct Square {
    row: i32,
    col: i32,
}

const GOAL: Square = Square { row: 1, col: 2 };

fn is_on_goal(player: Square) -> bool {
    player == GOAL
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_and_the_column_must_both_be_equal() {
        assert!(is_on_goal(Square { row: 1, col: 2 }));
        assert!(!is_on_goal(Square { row: 1, col: 3 }));
        assert!(!is_on_goal(Square { row: 0, col: 2 }));
    }

    #[test]
    fn a_square_can_be_printed() {
        let square = Square { row: 1, col: 2 };
        assert_eq!(format!("{square:?}"), "Square { row: 1, col: 2 }");
    }
}
