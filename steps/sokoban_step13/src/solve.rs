//! Solves one level, and says what happened.

use std::fmt::{self, Display};
use std::sync::Mutex;

use levels::{Fault, Level};

use crate::board::Board;
use crate::search::Answer;
use crate::settings::*;
use crate::square::Direction;
use crate::stuck::stuck_crates;
use crate::walk::way_to;
use crate::warehouse::{Push, Warehouse};

#[derive(Debug)]
pub enum Outcome {
    Solution(String),
    AlreadySolved,
    Impossible,
    GaveUp,
    Faulty(Fault),
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Solution(letters) => write!(f, "{letters}"),
            Self::AlreadySolved => write!(f, "solved"),
            Self::Impossible => write!(f, "none"),
            Self::GaveUp => write!(f, "gave up"),
            Self::Faulty(fault) => write!(f, "faulty: {fault}"),
        }
    }
}

/// A search that grows large waits for `turn`, so that only a few are large at once.
pub fn solve(level: &Level, turn: &Mutex<()>) -> Outcome {
    let board = match level.map() {
        Ok(map) => Board::new(map),
        Err(fault) => return Outcome::Faulty(fault),
    };
    let warehouse = Warehouse::new(&board);
    if !stuck_crates(&board, &warehouse).is_empty() {
        return Outcome::Impossible;
    }
    let mut search = warehouse.search(&board, SOLVE_EFFORT / warehouse.effort(&board));
    let small_tries = SMALL_SEARCH / board.crates.len();
    let answer = search.run(small_tries).unwrap_or_else(|| {
        let _guard = turn.lock().expect("no other worker panicked");
        search.finish()
    });
    match answer {
        Answer::Found(pushes) if pushes.is_empty() => Outcome::AlreadySolved,
        Answer::Found(pushes) => Outcome::Solution(letters(board, &pushes)),
        Answer::Impossible => Outcome::Impossible,
        Answer::GaveUp => Outcome::GaveUp,
    }
}

/// Plays the pushes, with the walks between them. A small letter walks, and a capital pushes.
fn letters(mut board: Board, pushes: &[Push]) -> String {
    let mut text = String::new();
    for push in pushes {
        let behind = push.from.next(push.direction.opposite());
        for direction in way_to(&board, behind).expect("the search found a way here") {
            board.try_move(direction);
            text.push(letter(direction));
        }
        board.try_move(push.direction);
        text.push(letter(push.direction).to_ascii_uppercase());
    }
    text
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Left => 'l',
        Direction::Right => 'r',
        Direction::Up => 'u',
        Direction::Down => 'd',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> String {
        let collection = levels::Collection::parse(text).unwrap();
        let turn = Mutex::new(());
        let _guard = turn.lock().unwrap();
        solve(&collection.levels[0], &turn).to_string()
    }

    #[test]
    fn a_small_level_gets_its_line_without_waiting() {
        assert_eq!(line("#@-$-.#"), "rRR");
        assert_eq!(line("#@.$-#"), "none");
        assert_eq!(line("#@*#"), "solved");
        assert_eq!(line("#$.#"), "faulty: has no player");
    }
}
