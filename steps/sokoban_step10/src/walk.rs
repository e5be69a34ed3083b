//! The shortest way to a square, without pushing a crate.

use std::collections::{HashMap, VecDeque};

use crate::board::Board;
use crate::square::{Direction, Square};

/// For each square that the player can walk to, the last move of a shortest way there.
fn spread(board: &Board) -> HashMap<Square, Direction> {
    let mut last_move = HashMap::new();
    let mut to_visit = VecDeque::from([board.player]);
    while let Some(square) = to_visit.pop_front() {
        for direction in Direction::ALL {
            let next = square.next(direction);
            let is_new = next != board.player && !last_move.contains_key(&next);
            if is_new && board.is_free(next) {
                last_move.insert(next, direction);
                to_visit.push_back(next);
            }
        }
    }
    last_move
}

/// `None` if there is no way.
pub fn way_to(board: &Board, target: Square) -> Option<Vec<Direction>> {
    let last_move = spread(board);
    let mut way = Vec::new();
    let mut square = target;
    while square != board.player {
        let direction = *last_move.get(&square)?;
        way.push(direction);
        square = square.next(direction.opposite());
    }
    way.reverse();
    Some(way)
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
