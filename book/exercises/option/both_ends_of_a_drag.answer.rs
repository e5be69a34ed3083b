//! A drag has a start column and an end column. Each is `None` if it is outside the board. Fill in
//! `distance`, which returns the end minus the start, or `None` if either column is `None`.
//!
//! Do not use `match`, `if`, `else` or `unwrap`. A `?` after an `Option` gives the value inside a
//! `Some`. For a `None`, it makes the whole function return `None` at once.

fn distance(start: Option<i32>, end: Option<i32>) -> Option<i32> {
    let start_col = start?;
    let end_col = end?;
    Some(end_col - start_col)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_on_the_board_has_a_distance() {
        assert_eq!(distance(Some(1), Some(4)), Some(3));
        assert_eq!(distance(Some(6), Some(2)), Some(-4));
    }

    #[test]
    fn both_ends_must_be_on_the_board() {
        assert_eq!(distance(None, Some(4)), None);
        assert_eq!(distance(Some(1), None), None);
        assert_eq!(distance(None, None), None);
    }
}
