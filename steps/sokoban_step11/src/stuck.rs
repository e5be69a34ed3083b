//! Crates that can never reach a goal.

use std::collections::HashSet;

use crate::board::Board;
use crate::square::{Direction, Square};
use crate::warehouse::Warehouse;

pub fn stuck_crates(board: &Board, warehouse: &Warehouse) -> Vec<Square> {
    let frozen = frozen_crates(board, &warehouse.floor);
    board
        .crates
        .iter()
        .map(|one| one.square)
        .filter(|square| !board.is_goal(*square))
        .filter(|square| !warehouse.live.contains(square) || frozen.contains(square))
        .collect()
}

/// A push needs two open squares, on opposite sides of the crate.
fn can_move(square: Square, is_open: impl Fn(Square) -> bool) -> bool {
    [Direction::Left, Direction::Up]
        .into_iter()
        .any(|side| is_open(square.next(side)) && is_open(square.next(side.opposite())))
}

/// The crates that can never move again. Starts with all of them, and removes any that can move.
fn frozen_crates(board: &Board, floor: &HashSet<Square>) -> HashSet<Square> {
    let mut frozen = board.crate_squares();
    let mut to_check: Vec<Square> = frozen.iter().copied().collect();
    while let Some(square) = to_check.pop() {
        let is_open = |near| floor.contains(&near) && !frozen.contains(&near);
        if frozen.contains(&square) && can_move(square, is_open) {
            frozen.remove(&square);
            // This crate may have blocked a neighbour, so check the neighbours again.
            to_check.extend(Direction::ALL.map(|direction| square.next(direction)));
        }
    }
    frozen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_stuck(level: &str) -> usize {
        let board = Board::from_text(level);
        stuck_crates(&board, &Warehouse::new(&board)).len()
    }

    #[test]
    fn a_wall_traps_a_crate_unless_a_goal_lies_along_it() {
        assert_eq!(count_stuck("#-$--#|#@-.-#|#----#"), 1);
        assert_eq!(count_stuck("#-$-.#|#@---#|#----#"), 0);
    }

    #[test]
    fn two_crates_on_a_wall_hold_each_other() {
        assert_eq!(count_stuck("#-$$..#|#@----#"), 2);
    }

    #[test]
    fn a_crate_that_only_waits_its_turn_is_not_stuck() {
        assert_eq!(count_stuck("#-----#|#-$$..#|#@----#"), 0);
    }

    #[test]
    fn a_crate_that_is_walled_off_is_stuck() {
        assert_eq!(count_stuck("#@#-$.#"), 1);
    }

    #[test]
    fn a_crate_on_a_goal_is_never_stuck() {
        assert_eq!(count_stuck("#*@$.#"), 0);
    }
}
