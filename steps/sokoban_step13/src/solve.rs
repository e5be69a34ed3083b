//! One level's solution, as a line of text.

use std::sync::Mutex;

use levels::Level;

use crate::board::Board;
use crate::search::Answer;
use crate::settings::*;
use crate::square::Direction;
use crate::stuck::stuck_crates;
use crate::walk::way_to;
use crate::warehouse::{Push, Warehouse};

/// A search that grows large waits for `turn`, so that only a few are large at once.
pub fn solve(level: &Level, turn: &Mutex<()>) -> String {
    let board = match level.map() {
        Ok(map) => Board::new(map),
        Err(fault) => return format!("faulty: {fault}"),
    };
    let warehouse = Warehouse::new(&board);
    if !stuck_crates(&board, &warehouse).is_empty() {
        return "none".to_string();
    }
    let most_tries = SOLVE_EFFORT / warehouse.effort(&board);
    let mut search = warehouse.search(&board, most_tries);
    let small_tries = SMALL_SEARCH / board.crates.len();
    let mut answer = search.by_ref().take(small_tries).last();
    if let Some(Answer::NotYet) = answer {
        let _my_turn = turn.lock();
        answer = search.last();
    }
    match answer {
        Some(Answer::Found(pushes)) if pushes.is_empty() => "solved".to_string(),
        Some(Answer::Found(pushes)) => letters(board, &pushes),
        Some(Answer::Impossible) => "none".to_string(),
        _ => "gave up".to_string(),
    }
}

/// Plays the pushes, with the walks between them. A small letter walks, and a capital pushes.
fn letters(mut board: Board, pushes: &[Push]) -> String {
    let mut text = String::new();
    for push in pushes {
        let behind = push.from.next(push.direction.opposite());
        for direction in way_to(&board, behind).expect("the search walked here") {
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

    fn line(text: &str, turn: &Mutex<()>) -> String {
        solve(&levels::Collection::parse(text).unwrap().levels[0], turn)
    }

    #[test]
    fn each_kind_of_level_has_its_line() {
        let turn = Mutex::new(());
        assert_eq!(line("#@-$-.#", &turn), "rRR");
        assert_eq!(line("#@.$-#", &turn), "none");
        assert_eq!(line("#@*#", &turn), "solved");
        assert_eq!(line("#$.#", &turn), "faulty: has no player");
    }

    #[test]
    fn a_small_search_does_not_wait_for_its_turn() {
        let turn = Mutex::new(());
        let _taken = turn.lock();
        assert_eq!(line("#@$.#", &turn), "R");
    }
}
