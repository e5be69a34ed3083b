//! A piece is an array of four squares, and each square is a tuple: `(row, col)`. Return the square
//! with the largest row. If several squares share that row, return the one with the largest column.
//!
//! A `for` loop can go through an array. `>` compares two tuples as it does in Python: by their
//! first parts, and then by their second parts if the first are equal.

fn lowest_square(squares: [(i32, i32); 4]) -> (i32, i32) {
    let mut lowest = squares[0];
    for square in squares {
        if square > lowest {
            lowest = square;
        }
    }
    lowest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_row_wins() {
        assert_eq!(lowest_square([(4, 2), (5, 1), (4, 1), (4, 0)]), (5, 1));
        assert_eq!(lowest_square([(-1, 3), (-2, 3), (-3, 3), (-4, 3)]), (-1, 3));
    }

    #[test]
    fn the_column_decides_between_equal_rows() {
        assert_eq!(lowest_square([(1, 0), (1, 2), (1, 1), (0, 2)]), (1, 2));
        assert_eq!(lowest_square([(0, 0), (0, 1), (1, 0), (1, 1)]), (1, 1));
    }
}
