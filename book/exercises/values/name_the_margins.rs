//! A window is as wide as the board and its two margins. The last line of `window_width` adds them,
//! but it does not compile, because there is no variable called `margins`.
//!
//! Make that variable with `let`. Its value is two times `margin`.

fn window_width(board: i32, margin: i32) -> i32 {
    board + margins
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_a_margin_on_each_side() {
        assert_eq!(window_width(400, 20), 440);
        assert_eq!(window_width(100, 5), 110);
    }
}
