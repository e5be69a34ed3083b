//! `board_width` needs the size of one square, but the constant `SQUARE` does not exist.
//!
//! Write that constant. A square is 37.5 pixels wide.

const COLS: i32 = 8;
const SQUARE: f32 = 37.5;

fn board_width() -> f32 {
    COLS as f32 * SQUARE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_is_eight_squares_wide() {
        assert_eq!(SQUARE, 37.5);
        assert_eq!(board_width(), 300.0);
    }
}
