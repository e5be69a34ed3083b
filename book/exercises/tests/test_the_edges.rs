//! `fits` is right. Write tests for it that pass. Change only the tests, and add as many as you
//! like.
//!
//! The course then tries four bugs, and a test must fail for each. There are two bugs for each
//! wall. With one, a piece cannot touch the wall. With the other, a piece can go one square into
//! the wall.

/// The well has the columns 0 to 9. `col` is the column of the piece's left end.
fn fits(col: i32, width: i32) -> bool {
    col >= 0 && col + width <= 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_stops_at_the_left_wall() {
        todo!()
    }
}
