//! What never changes in a level, worked out once.

use std::collections::{HashSet, VecDeque};

use crate::board::Board;
use crate::square::{Direction, Square};

#[derive(Clone, Debug)]
pub struct Warehouse {
    /// The squares that the player could walk to, if there were no crates.
    pub floor: HashSet<Square>,
    /// The squares from which a crate could reach a goal, if no other crate were in its way.
    pub live: HashSet<Square>,
}

impl Warehouse {
    pub fn new(board: &Board) -> Self {
        let floor = flood(board.player, |square| board.can_enter(square));
        let goals = floor
            .iter()
            .copied()
            .filter(|square| board.is_goal(*square))
            .collect();
        let live = live_squares(&floor, &goals);
        Self { floor, live }
    }
}

/// Every square that can be walked to from `start`, over squares that are open.
fn flood(start: Square, is_open: impl Fn(Square) -> bool) -> HashSet<Square> {
    let mut reached = HashSet::from([start]);
    let mut to_visit = vec![start];
    while let Some(square) = to_visit.pop() {
        for direction in Direction::ALL {
            let next = square.next(direction);
            if is_open(next) && reached.insert(next) {
                to_visit.push(next);
            }
        }
    }
    reached
}

fn live_squares(floor: &HashSet<Square>, goals: &HashSet<Square>) -> HashSet<Square> {
    let mut live = goals.clone();
    let mut to_visit: VecDeque<Square> = goals.iter().copied().collect();
    while let Some(square) = to_visit.pop_front() {
        for direction in Direction::ALL {
            // A crate arrives from the next square, pushed by a player on the one after that.
            let from = square.next(direction);
            let has_room = floor.contains(&from) && floor.contains(&from.next(direction));
            if has_room && live.insert(from) {
                to_visit.push_back(from);
            }
        }
    }
    live
}
