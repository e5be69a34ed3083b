//! `next_col` moves a piece one column when exactly one of two keys is held. But the piece can
//! leave the board, whose columns are 0 to `LAST_COL`. At a wall, it should stay where it is.
//!
//! A *guard* is an `if` after an arm's pattern, as in `Kind::Ice if is_warm => 0`. When its
//! condition is false, `match` goes on to the next arm. Fix the bug with two guards, and no `else`.

const LAST_COL: i32 = 9;

fn next_col(col: i32, is_left_held: bool, is_right_held: bool) -> i32 {
    // A tuple lets one `match` look at both keys. `(true, false)` means only the left key.
    match (is_left_held, is_right_held) {
        (true, false) if col > 0 => col - 1,
        (false, true) if col < LAST_COL => col + 1,
        _ => col,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_one_key_moves_the_piece() {
        assert_eq!(next_col(1, true, false), 0);
        assert_eq!(next_col(8, false, true), 9);
        assert_eq!(next_col(4, true, true), 4);
        assert_eq!(next_col(4, false, false), 4);
    }

    #[test]
    fn the_piece_stops_at_each_wall() {
        assert_eq!(next_col(0, true, false), 0);
        assert_eq!(next_col(LAST_COL, false, true), LAST_COL);
    }

    #[test]
    fn the_piece_can_move_away_from_a_wall() {
        assert_eq!(next_col(0, false, true), 1);
        assert_eq!(next_col(LAST_COL, true, false), 8);
    }
}
