//! The pond and its rules. Nothing here needs a window.

use std::fmt;

use macroquad::math::{IVec2, ivec2};
use macroquad::rand::RandGenerator;

use crate::settings::{COLUMNS, ROWS};

pub const UP: IVec2 = ivec2(0, -1);
pub const DOWN: IVec2 = ivec2(0, 1);
pub const LEFT: IVec2 = ivec2(-1, 0);
pub const RIGHT: IVec2 = ivec2(1, 0);

pub const NEST: IVec2 = ivec2(COLUMNS / 2, ROWS / 2);

/// What happened when the duck swam one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Swam,
    Found,
    Home,
    Bumped,
}

#[derive(Debug)]
pub struct Bird {
    pub at: IVec2,
    /// Where it was a tick ago, so that it can be drawn on its way.
    pub from: IVec2,
}

impl Bird {
    pub fn new(at: IVec2) -> Bird {
        Bird { at, from: at }
    }

    fn move_to(&mut self, cell: IVec2) {
        self.from = self.at;
        self.at = cell;
    }
}

pub struct Board {
    pub duck: Bird,
    pub heading: IVec2,
    /// The ducklings that follow her, nearest first.
    pub line: Vec<Bird>,
    /// The ducklings that wait to be found.
    pub lost: Vec<IVec2>,
    pub score: u32,
    chance: RandGenerator,
}

/// `RandGenerator` does not implement `Debug`, so `Board` cannot derive it.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Board")
            .field("duck", &self.duck)
            .field("heading", &self.heading)
            .field("line", &self.line)
            .field("lost", &self.lost)
            .field("score", &self.score)
            .finish_non_exhaustive()
    }
}

impl Board {
    pub fn new(seed: u64) -> Board {
        let chance = RandGenerator::new();
        chance.srand(seed);
        Board {
            duck: Bird::new(ivec2(2, ROWS / 2)),
            heading: RIGHT,
            line: Vec::new(),
            // The first is on the way to the nest, so the game explains itself.
            lost: vec![NEST + LEFT * 2, ivec2(COLUMNS - 4, 1), ivec2(3, ROWS - 2)],
            score: 0,
            chance,
        }
    }

    pub fn swim(&mut self) -> Event {
        let next = self.duck.at + self.heading;
        if !is_water(next) || self.line_blocks(next) {
            return Event::Bumped;
        }
        self.duck.move_to(next);

        // Each duckling takes the place of the bird in front.
        let mut gap = self.duck.from;
        for duckling in &mut self.line {
            duckling.move_to(gap);
            gap = duckling.from;
        }

        if self.lost.contains(&next) {
            self.lost.retain(|cell| *cell != next);
            self.line.push(Bird::new(gap));
            self.lose_another();
            return Event::Found;
        }
        if next == NEST && !self.line.is_empty() {
            self.score += self.line_worth();
            self.line.clear();
            return Event::Home;
        }
        Event::Swam
    }

    /// The first duckling is worth 1, the second 2, and so on.
    pub fn line_worth(&self) -> u32 {
        (1..=self.line.len() as u32).sum()
    }

    /// The last duckling is never in the way: it leaves as the duck arrives.
    fn line_blocks(&self, cell: IVec2) -> bool {
        let mut all_but_last = self.line.iter().rev().skip(1);
        all_but_last.any(|duckling| duckling.at == cell)
    }

    pub fn line_is_at(&self, cell: IVec2) -> bool {
        self.line.iter().any(|duckling| duckling.at == cell)
    }

    /// Puts a lost duckling on open water, if there is any.
    fn lose_another(&mut self) {
        let mut open = Vec::new();
        for y in 0..ROWS {
            for x in 0..COLUMNS {
                let cell = ivec2(x, y);
                let taken = cell == NEST || cell == self.duck.at || self.line_is_at(cell);
                if !taken && !self.lost.contains(&cell) {
                    open.push(cell);
                }
            }
        }
        if !open.is_empty() {
            self.lost.push(open[self.chance.gen_range(0, open.len())]);
        }
    }
}

fn is_water(cell: IVec2) -> bool {
    (0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y)
}
