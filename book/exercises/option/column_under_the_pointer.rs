//! A board has `COLS` columns, each `SQUARE` pixels wide, and its left edge is at x = 0.
//!
//! Fill in `col_at`. It returns the column that contains the pixel `x`, or `None` if that pixel is
//! outside the board. Dividing whole numbers drops the fraction.

const COLS: i32 = 8;
const SQUARE: i32 = 50;

fn col_at(x: i32) -> Option<i32> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_on_the_board_has_a_column() {
        assert_eq!(col_at(0), Some(0));
        assert_eq!(col_at(120), Some(2));
        assert_eq!(col_at(399), Some(7));
    }

    #[test]
    fn a_pixel_outside_the_board_has_none() {
        assert_eq!(col_at(-1), None);
        assert_eq!(col_at(400), None);
    }
}
