//! Each cleared row scores 10. There is also a bonus: 100 if the board is now empty, or else 25 if
//! two or more rows were cleared. Otherwise the bonus is 0.
//!
//! Replace `todo!()` with an `if` whose value is the bonus. Do not use `mut` or `return`.

fn points_for(rows: u32, is_empty: bool) -> u32 {
    let bonus: u32 = todo!();
    rows * 10 + bonus
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_rows_or_more_earn_a_bonus() {
        assert_eq!(points_for(1, false), 10);
        assert_eq!(points_for(2, false), 45);
        assert_eq!(points_for(3, false), 55);
    }

    #[test]
    fn an_empty_board_earns_only_the_larger_bonus() {
        assert_eq!(points_for(1, true), 110);
        assert_eq!(points_for(2, true), 120);
    }
}
