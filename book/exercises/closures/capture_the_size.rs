//! `corner_of` gives the position in pixels of a square's top left corner. It does not compile.
//!
//! Turn `to_pixels` into a closure that still has only one parameter.

const MARGIN: i32 = 20;

fn corner_of(row: i32, col: i32, square_size: i32) -> (i32, i32) {
    fn to_pixels(squares: i32) -> i32 {
        MARGIN + squares * square_size
    }

    (to_pixels(col), to_pixels(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corner_depends_on_the_size() {
        assert_eq!(corner_of(1, 3, 50), (170, 70));
        assert_eq!(corner_of(2, 0, 10), (20, 40));
    }
}
