//! What never changes in a level, and Sokoban as a puzzle in which a move is a push.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use crate::board::Board;
use crate::grid::{Grid, Spot};
use crate::search::{Puzzle, Search};
use crate::square::{Direction, Square};

#[derive(Clone, Default)]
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

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// The least square that the player can walk to, so that walking changes nothing.
    player: usize,
    /// Sorted, so that it does not matter which crate is which.
    crates: Rc<[u16]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

    /// Roughly how much work it is to try one position.
    pub fn effort(&self, board: &Board) -> usize {
        self.floor.len() + 10 * board.crates.len() + 20
    }

    pub fn search(&self, board: &Board, most_tries: usize) -> Search<Self> {
        let number_of = |square| self.grid.number_of(square);
        let all = board.crates.iter().map(|one| number_of(one.square) as u16);
        // With none stuck, a crate that is not live is walled off on a goal, as decoration.
        let crates = all.filter(|one| self.pushes_left[*one as usize].is_some());
        let start = self.position(number_of(board.player), crates.collect());
        Search::new(self.clone(), start, most_tries)
    }

    /// The numbers of the crate's square, before and after.
    fn ends(&self, push: Push) -> (usize, usize) {
        let to = push.from.next(push.direction);
        (self.grid.number_of(push.from), self.grid.number_of(to))
    }

    fn is_goal(&self, number: usize) -> bool {
        matches!(self.pushes_left[number], Some(0))
    }

    fn position(&self, player: usize, mut crates: Vec<u16>) -> Position {
        crates.sort();
        let (_, player) = self.grid.survey(player, &crates);
        let crates = Rc::from(crates);
        Position { player, crates }
    }

    /// Would this push fill a block of four with crates and walls, and leave a crate off its goal?
    fn jams(&self, spots: &[Spot], from: usize, to: usize) -> bool {
        let has_crate = |at: usize| at == to || (at != from && matches!(spots[at], Spot::Crate));
        let is_full = |at: &usize| has_crate(*at) || matches!(spots[*at], Spot::Wall);
        let is_stray = |at: &usize| has_crate(*at) && !self.is_goal(*at);
        let mut blocks = self.grid.blocks(to).into_iter();
        blocks.any(|block| block.iter().all(is_full) && block.iter().any(is_stray))
    }
}

impl Puzzle for Warehouse {
    type Position = Position;
    type Move = Push;

    fn moves(&self, position: &Position) -> Vec<Push> {
        let (spots, _) = self.grid.survey(position.player, &position.crates);
        let mut pushes = Vec::new();
        for &number in position.crates.iter() {
            let number = number as usize;
            for (to, direction) in self.grid.around(number).into_iter().zip(Direction::ALL) {
                let behind = 2 * number - to;
                if matches!(spots[behind], Spot::Reached)
                    && !matches!(spots[to], Spot::Crate)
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
        let (from, to) = self.ends(push);
        let mut crates = position.crates.to_vec();
        crates.retain(|number| *number != from as u16);
        crates.push(to as u16);
        self.position(from, crates)
    }

    fn is_solved(&self, position: &Position) -> bool {
        let is_home = |number: &u16| self.is_goal(*number as usize);
        position.crates.iter().all(is_home)
    }

    /// A push straight towards the nearest goal had to be made anyway, so it costs nothing.
    fn cost(&self, push: Push) -> u32 {
        let (from, to) = self.ends(push);
        1 + self.pushes_left[to].unwrap_or(0) - self.pushes_left[from].unwrap_or(0)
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
