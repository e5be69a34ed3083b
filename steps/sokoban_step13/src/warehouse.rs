//! What never changes in a level, and Sokoban as a puzzle in which a move is a push.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use crate::board::Board;
use crate::grid::{Grid, Spot};
use crate::search::{Puzzle, Search};
use crate::square::{Direction, Square};

const EFFORT_PER_CRATE: usize = 10;
const EFFORT_PER_TRY: usize = 20;

#[derive(Clone, Debug)]
pub struct Warehouse {
    /// The squares that the player could walk to, if there were no crates.
    pub floor: HashSet<Square>,
    /// The squares from which a crate could reach a goal, if no other crate were in its way.
    /// Each has the fewest pushes that it would take.
    pub live: HashMap<Square, u32>,
    grid: Grid,
    /// The same as `live`, by the number of the square.
    pushes_left: Vec<Option<u32>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The smallest square that the player can walk to, so that walking changes nothing.
    player: usize,
    /// Sorted, so that it does not matter which crate is which.
    crates: Rc<[u16]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
        let grid = Grid::new(board);
        let look_up = |number| live.get(&grid.square_of(number)).copied();
        let pushes_left = (0..grid.spots.len()).map(look_up).collect();
        Self {
            floor,
            live,
            grid,
            pushes_left,
        }
    }

    /// Roughly how much work one try is. Each square of the floor counts as 1.
    pub fn effort(&self, board: &Board) -> usize {
        self.floor.len() + EFFORT_PER_CRATE * board.crates.len() + EFFORT_PER_TRY
    }

    pub fn search(&self, board: &Board, max_tries: usize) -> Search<Self> {
        let number_of = |square| self.grid.number_of(square);
        let all = board.crates.iter().map(|one| number_of(one.square) as u16);
        // No crate is stuck, so a crate that is not live is already on a goal, behind a wall.
        let crates = all.filter(|number| self.pushes_left[*number as usize].is_some());
        let start = self.position(number_of(board.player), crates.collect());
        Search::new(self.clone(), start, max_tries)
    }

    fn is_goal(&self, number: usize) -> bool {
        self.pushes_left[number] == Some(0)
    }

    fn position(&self, player: usize, mut crates: Vec<u16>) -> Position {
        crates.sort();
        let (_, player) = self.grid.survey(player, &crates);
        let crates = Rc::from(crates);
        Position { player, crates }
    }

    /// Would this push fill a block of four with crates and walls, and leave a crate off its goal?
    fn jams(&self, spots: &[Spot], from: usize, to: usize) -> bool {
        let has_crate = |at: usize| at == to || (at != from && spots[at] == Spot::Crate);
        let is_full = |at: &usize| has_crate(*at) || spots[*at] == Spot::Wall;
        let is_off_goal = |at: &usize| has_crate(*at) && !self.is_goal(*at);
        let mut blocks = self.grid.blocks(to).into_iter();
        blocks.any(|block| block.iter().all(is_full) && block.iter().any(is_off_goal))
    }
}

impl Puzzle for Warehouse {
    type Position = Position;
    type Move = Push;

    fn moves(&self, position: &Position) -> Vec<Push> {
        let (spots, _) = self.grid.survey(position.player, &position.crates);
        let mut pushes = Vec::new();
        for number in position.crates.iter().map(|at| *at as usize) {
            for (to, direction) in self.grid.around(number).into_iter().zip(Direction::ALL) {
                // `behind` and `to` are equally far from the crate, on opposite sides.
                let behind = number + number - to;
                if spots[behind] == Spot::Reached
                    && spots[to] != Spot::Crate
                    && self.pushes_left[to].is_some()
                    && !self.jams(&spots, number, to)
                {
                    let from = self.grid.square_of(number);
                    pushes.push(Push { from, direction });
                }
            }
        }
        pushes
    }

    fn play(&self, position: &Position, push: Push) -> Position {
        let from = self.grid.number_of(push.from);
        let to = self.grid.number_of(push.from.next(push.direction));
        let mut crates = position.crates.to_vec();
        crates.retain(|number| *number != from as u16);
        crates.push(to as u16);
        self.position(from, crates)
    }

    fn is_solved(&self, position: &Position) -> bool {
        position.crates.iter().all(|at| self.is_goal(*at as usize))
    }

    /// The pushes that this one wastes. A push towards the nearest goal wastes none.
    fn cost(&self, push: Push) -> u32 {
        let from = self.grid.number_of(push.from);
        let to = self.grid.number_of(push.from.next(push.direction));
        let distance = |at: usize| self.pushes_left[at].expect("crates stay on live squares");
        1 + distance(to) - distance(from)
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

fn live_squares(floor: &HashSet<Square>, goals: &HashSet<Square>) -> HashMap<Square, u32> {
    let mut live: HashMap<Square, u32> = goals.iter().map(|goal| (*goal, 0)).collect();
    let mut to_visit: VecDeque<Square> = goals.iter().copied().collect();
    while let Some(square) = to_visit.pop_front() {
        for direction in Direction::ALL {
            // A crate arrives from the next square, pushed by a player on the one after that.
            let from = square.next(direction);
            let has_room = floor.contains(&from) && floor.contains(&from.next(direction));
            if has_room && !live.contains_key(&from) {
                live.insert(from, live[&square] + 1);
                to_visit.push_back(from);
            }
        }
    }
    live
}
