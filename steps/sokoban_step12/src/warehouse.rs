//! What never changes in a level, and Sokoban as a puzzle in which a move is a push.

use std::collections::{HashSet, VecDeque};

use crate::board::Board;
use crate::search::{Puzzle, Search};
use crate::square::{Direction, Square};

const EFFORT_PER_CRATE: usize = 4;

#[derive(Clone, Debug)]
pub struct Warehouse {
    /// The squares that the player could walk to, if there were no crates.
    pub floor: HashSet<Square>,
    /// The squares from which a crate could reach a goal, if no other crate were in its way.
    pub live: HashSet<Square>,
    goals: HashSet<Square>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The smallest square that the player can walk to, so that walking changes nothing.
    player: Square,
    /// Sorted, so that it does not matter which crate is which.
    crates: Vec<Square>,
}

#[derive(Clone, Copy, Debug)]
pub struct Push {
    pub from: Square,
    pub direction: Direction,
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
        Self { floor, live, goals }
    }

    /// Roughly how much work one try is. Each square of the floor counts as 1.
    pub fn effort(&self, board: &Board) -> usize {
        self.floor.len() + EFFORT_PER_CRATE * board.crates.len()
    }

    pub fn search(&self, board: &Board, max_tries: usize) -> Search<Self> {
        let mut crates = board.crate_squares();
        // No crate is stuck, so a crate that is not live is already on a goal, behind a wall.
        crates.retain(|square| self.live.contains(square));
        let start = self.position(board.player, Vec::from_iter(crates));
        Search::new(self.clone(), start, max_tries)
    }

    fn is_free(&self, square: Square, crates: &[Square]) -> bool {
        self.floor.contains(&square) && !crates.contains(&square)
    }

    fn position(&self, player: Square, mut crates: Vec<Square>) -> Position {
        crates.sort();
        let reached = flood(player, |square| self.is_free(square, &crates));
        let player = reached.into_iter().min().expect("the start is reached");
        Position { player, crates }
    }
}

impl Puzzle for Warehouse {
    type Position = Position;
    type Move = Push;

    fn moves(&self, position: &Position) -> Vec<Push> {
        let is_free = |square| self.is_free(square, &position.crates);
        let reached = flood(position.player, is_free);
        let mut pushes = Vec::new();
        for &from in &position.crates {
            for direction in Direction::ALL {
                let behind = from.next(direction.opposite());
                let to = from.next(direction);
                if reached.contains(&behind) && is_free(to) && self.live.contains(&to) {
                    pushes.push(Push { from, direction });
                }
            }
        }
        pushes
    }

    fn play(&self, position: &Position, push: Push) -> Position {
        let mut crates = position.crates.clone();
        crates.retain(|square| *square != push.from);
        crates.push(push.from.next(push.direction));
        self.position(push.from, crates)
    }

    fn is_solved(&self, position: &Position) -> bool {
        position.crates.iter().all(|at| self.goals.contains(at))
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
