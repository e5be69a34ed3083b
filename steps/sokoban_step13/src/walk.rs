//! The shortest way to a square, without pushing a crate.

use std::collections::HashSet;

use crate::board::Board;
use crate::search::{Answer, Puzzle, Search};
use crate::square::{Direction, Square};

#[derive(Debug)]
struct Walk<'a> {
    board: &'a Board,
    crates: HashSet<Square>,
    target: Square,
}

impl Puzzle for Walk<'_> {
    type Position = Square;
    type Move = Direction;

    fn moves(&self, square: &Square) -> Vec<Direction> {
        let is_free = |next| self.board.can_enter(next) && !self.crates.contains(&next);
        let all = Direction::ALL.into_iter();
        all.filter(|side| is_free(square.next(*side))).collect()
    }

    fn play(&self, square: &Square, direction: Direction) -> Square {
        square.next(direction)
    }

    fn is_solved(&self, square: &Square) -> bool {
        *square == self.target
    }
}

/// `None` if there is no way.
pub fn way_to(board: &Board, target: Square) -> Option<Vec<Direction>> {
    let walk = Walk {
        board,
        crates: board.crate_squares(),
        target,
    };
    match Search::new(walk, board.player, usize::MAX).finish() {
        Answer::Found(way) => Some(way),
        Answer::Impossible | Answer::GaveUp => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::square::Direction::*;

    fn way(level: &str, x: usize, y: usize) -> Option<Vec<Direction>> {
        way_to(&Board::from_text(level), Square::new(x, y))
    }

    #[test]
    fn a_walk_goes_round_a_crate() {
        let level = "#@$.#|#---#";
        assert_eq!(way(level, 3, 0), Some(vec![Down, Right, Right, Up]));
    }

    #[test]
    fn there_is_no_way_through_a_crate() {
        assert_eq!(way("#@$.#", 3, 0), None);
    }

    #[test]
    fn the_way_to_where_you_stand_is_empty() {
        assert_eq!(way("#@$.#", 1, 0), Some(vec![]));
    }
}
