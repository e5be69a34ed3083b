//! Write the function `slide_right`, which the tests call. It takes a column, as an `i32`, and
//! a closure that says whether a column is free.
//!
//! It moves right for as long as the next column is free, and returns the column where it
//! stops.

// Write `slide_right` here.

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stops_before_the_wall() {
        let wall = 8;
        assert_eq!(slide_right(2, |col| col < wall), 7);
    }

    #[test]
    fn it_stops_before_a_crate() {
        let crates = [3, 6];
        assert_eq!(slide_right(0, |col| !crates.contains(&col)), 2);
        assert_eq!(slide_right(5, |col| !crates.contains(&col)), 5);
    }
}
