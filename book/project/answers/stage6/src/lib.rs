//! Reads Sokoban levels, and plays moves on them. Nothing here prints.

pub mod board;
pub mod error;
pub mod level;
pub mod moves;

use board::Board;
use error::Error;
use level::{BYTE_ORDER_MARK, Level};
use moves::Score;

/// The score of a solution, if every crate is on a goal after its last move.
pub fn verify(level: &Level, letters: &str) -> Result<Score, Error> {
    let letters = letters.trim_start_matches(BYTE_ORDER_MARK);
    let mut board = Board::new(level);
    board.play(letters)?;
    if !board.is_solved() {
        return Err(Error::NotSolved);
    }
    moves::count(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verify_row(row: &str, letters: &str) -> Result<Score, Error> {
        verify(&level::parse(row)?[0], letters)
    }

    #[test]
    fn a_solution_has_a_score() {
        let score = verify_row("#@ $.#", "r\nR\n").unwrap();
        assert_eq!((score.moves, score.pushes), (2, 1));
    }

    #[test]
    fn a_crate_pushed_past_its_goal_is_not_solved() {
        let result = verify_row("#@$. #", "RR");
        assert!(matches!(result, Err(Error::NotSolved)));
    }

    #[test]
    fn two_crates_cannot_be_pushed_together() {
        let result = verify_row("#@$$..#", "R");
        assert!(matches!(result, Err(Error::Blocked { number: 1 })));
    }

    #[test]
    fn a_push_needs_a_capital_letter() {
        let result = verify_row("#@ $.#", "rr");
        assert!(matches!(result, Err(Error::WrongCase { number: 2 })));
    }

    #[test]
    fn a_level_needs_a_player() {
        let result = verify_row("# $.#", "");
        assert!(matches!(result, Err(Error::Players { level: 1 })));
    }
}
