//! One search for any puzzle. It knows nothing of Sokoban.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::hash::Hash;

/// A search gives up when this many moves are waiting, so that it cannot fill the memory.
const MOST_WAITING: usize = 2_000_000;

pub trait Puzzle {
    type Position: Clone + Eq + Hash;
    type Move: Copy + Ord;

    /// The moves that are worth trying from here.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;
    fn is_solved(&self, position: &Self::Position) -> bool;

    /// The search tries the cheapest ways first.
    fn cost(&self, _chosen: Self::Move) -> u32 {
        1
    }
}

pub enum Answer<M> {
    NotYet,
    /// As few moves as can be.
    Found(Vec<M>),
    Impossible,
    GaveUp,
}

/// A move, and the position that it is made from, as its place in `Search::visits`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link<M> {
    /// Of the whole way from the start. A heap gives its greatest first, and we want the cheapest.
    cost: Reverse<u32>,
    from: usize,
    chosen: M,
}

struct Visit<P: Puzzle> {
    position: P::Position,
    /// `None` for the start.
    came_by: Option<Link<P::Move>>,
}

pub struct Search<P: Puzzle> {
    puzzle: P,
    seen: HashSet<P::Position>,
    visits: Vec<Visit<P>>,
    to_try: BinaryHeap<Link<P::Move>>,
    tries_left: usize,
    is_over: bool,
}

impl<P: Puzzle> Search<P> {
    pub fn new(puzzle: P, start: P::Position, most_tries: usize) -> Self {
        let mut search = Self {
            puzzle,
            seen: HashSet::new(),
            visits: Vec::new(),
            to_try: BinaryHeap::new(),
            tries_left: most_tries,
            is_over: false,
        };
        search.visit(start, None);
        search
    }

    /// A full set stops to move everything into a larger one. This makes all the room beforehand.
    pub fn reserve(&mut self) {
        self.seen.reserve(self.tries_left);
    }

    fn visit(&mut self, position: P::Position, came_by: Option<Link<P::Move>>) {
        if self.seen.insert(position.clone()) {
            let from = self.visits.len();
            let so_far = came_by.map_or(0, |link| link.cost.0);
            for chosen in self.puzzle.moves(&position) {
                let cost = Reverse(so_far + self.puzzle.cost(chosen));
                self.to_try.push(Link { cost, from, chosen });
            }
            self.visits.push(Visit { position, came_by });
        }
    }

    fn try_one(&mut self) -> Answer<P::Move> {
        let latest = &self.visits[self.visits.len() - 1];
        if self.puzzle.is_solved(&latest.position) {
            return Answer::Found(self.way_to(latest));
        }
        let Some(link) = self.to_try.pop() else {
            return Answer::Impossible;
        };
        if self.tries_left == 0 || self.to_try.len() > MOST_WAITING {
            return Answer::GaveUp;
        }
        self.tries_left -= 1;
        let before = &self.visits[link.from].position;
        self.visit(self.puzzle.play(before, link.chosen), Some(link));
        Answer::NotYet
    }

    fn way_to(&self, end: &Visit<P>) -> Vec<P::Move> {
        let mut way = Vec::new();
        let mut came_by = end.came_by;
        while let Some(link) = came_by {
            way.push(link.chosen);
            came_by = self.visits[link.from].came_by;
        }
        way.reverse();
        way
    }
}

/// Gives `NotYet` for each position that it tries, then the real answer, and then ends.
impl<P: Puzzle> Iterator for Search<P> {
    type Item = Answer<P::Move>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let answer = self.try_one();
        self.is_over = !matches!(answer, Answer::NotYet);
        Some(answer)
    }
}
