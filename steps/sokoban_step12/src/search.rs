//! One search for any puzzle. It knows nothing of Sokoban.

use std::collections::{HashSet, VecDeque};
use std::fmt::Debug;
use std::hash::Hash;

pub trait Puzzle {
    type Position: Clone + Debug + Eq + Hash;
    type Move: Copy + Debug;

    /// The moves that are worth trying from here.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Move>;
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;
    fn is_solved(&self, position: &Self::Position) -> bool;
}

#[derive(Debug)]
pub enum Answer<M> {
    Found(Vec<M>),
    Impossible,
    GaveUp,
}

/// A move, and the index in `Search::visits` of the position that it is made from.
#[derive(Clone, Copy, Debug)]
struct Link<M> {
    from: usize,
    chosen: M,
}

#[derive(Debug)]
struct Visit<P: Puzzle> {
    position: P::Position,
    came_by: Option<Link<P::Move>>,
}

#[derive(Debug)]
pub struct Search<P: Puzzle> {
    puzzle: P,
    seen: HashSet<P::Position>,
    visits: Vec<Visit<P>>,
    to_try: VecDeque<Link<P::Move>>,
    tries_left: usize,
}

impl<P: Puzzle> Search<P> {
    pub fn new(puzzle: P, start: P::Position, max_tries: usize) -> Self {
        let mut search = Self {
            puzzle,
            seen: HashSet::new(),
            visits: Vec::new(),
            to_try: VecDeque::new(),
            tries_left: max_tries,
        };
        search.visit(start, None);
        search
    }

    /// Makes room for every position now, because a large set is slow to grow.
    pub fn reserve(&mut self) {
        self.seen.reserve(self.tries_left);
    }

    fn visit(&mut self, position: P::Position, came_by: Option<Link<P::Move>>) {
        if self.seen.insert(position.clone()) {
            let from = self.visits.len();
            for chosen in self.puzzle.moves(&position) {
                self.to_try.push_back(Link { from, chosen });
            }
            self.visits.push(Visit { position, came_by });
        }
    }

    fn try_one(&mut self) -> Option<Answer<P::Move>> {
        let latest = &self.visits[self.visits.len() - 1];
        if self.puzzle.is_solved(&latest.position) {
            let visits = &self.visits;
            let mut way: Vec<P::Move> = Trail { visits, at: latest }.collect();
            way.reverse();
            return Some(Answer::Found(way));
        }
        let Some(link) = self.to_try.pop_front() else {
            return Some(Answer::Impossible);
        };
        if self.tries_left == 0 {
            return Some(Answer::GaveUp);
        }
        self.tries_left -= 1;
        let before = &self.visits[link.from].position;
        self.visit(self.puzzle.play(before, link.chosen), Some(link));
        None
    }

    /// Makes at most this many tries. Returns `None` if the search has no answer yet.
    pub fn run(&mut self, tries: usize) -> Option<Answer<P::Move>> {
        (0..tries).find_map(|_| self.try_one())
    }

    pub fn finish(mut self) -> Answer<P::Move> {
        loop {
            if let Some(answer) = self.try_one() {
                return answer;
            }
        }
    }
}

/// The moves that led to a position, from the last move back to the first.
#[derive(Debug)]
struct Trail<'a, P: Puzzle> {
    visits: &'a [Visit<P>],
    at: &'a Visit<P>,
}

impl<P: Puzzle> Iterator for Trail<'_, P> {
    type Item = P::Move;

    fn next(&mut self) -> Option<P::Move> {
        let link = self.at.came_by?;
        self.at = &self.visits[link.from];
        Some(link.chosen)
    }
}
