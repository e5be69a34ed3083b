//! `final_col` follows a list of moves, and a wall stops any move that would leave the board.
//! The comment in it shows how a loop would do that. `clamp` keeps a number between two limits.
//!
//! Write it with `fold`, and with no `for`, `while`, `loop` or `mut`.

const LAST_COL: i32 = 7;

fn final_col(start: i32, moves: &[i32]) -> i32 {
    // let mut col = start;
    // for shift in moves {
    //     col = (col + shift).clamp(0, LAST_COL);
    // }
    // col
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moves_add_up() {
        assert_eq!(final_col(3, &[2, -1]), 4);
        assert_eq!(final_col(5, &[]), 5);
    }

    #[test]
    fn a_wall_stops_a_move() {
        assert_eq!(final_col(3, &[10, -2]), 5);
        assert_eq!(final_col(3, &[-10, 2]), 2);
    }
}
