//! Sokoban and its search, written as plainly as can be, to check the steps against. It shares no
//! code with them, moves a square at a time, and rules nothing out.

// Each test program uses a part of it.
#![allow(dead_code)]

use std::collections::{BTreeSet, HashSet, VecDeque};

use kit::{Dice, Kit};
use rand::RngExt;
use rand::seq::SliceRandom;

pub type Place = (i32, i32);
pub const WAYS: [(&str, Place); 4] = [
    ("left", (-1, 0)),
    ("right", (1, 0)),
    ("up", (0, -1)),
    ("down", (0, 1)),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: Place,
    pub crates: Vec<Place>,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub size: Place,
    pub floor: BTreeSet<Place>,
    pub goals: BTreeSet<Place>,
    pub start: Position,
}

impl Level {
    /// It has walls at the sides, as a level file must, and is open above and below. Inner walls
    /// often shut a part of it off. Half are made by pulling, so that many can be solved.
    pub fn random(seed: u64) -> Level {
        let dice: &mut Dice = &mut Kit::from_seed(seed).dice;
        let size = (dice.random_range(5..8), dice.random_range(3..6));
        let mut places: Vec<Place> = (1..size.0 - 1)
            .flat_map(|x| (0..size.1).map(move |y| (x, y)))
            .collect();
        places.shuffle(dice);
        places.truncate(places.len() - dice.random_range(0..=places.len() / 4));
        let count = dice.random_range(1..4);
        let goals = places[..count].to_vec();
        let floor: BTreeSet<Place> = places.iter().copied().collect();
        if seed.is_multiple_of(2) {
            places.shuffle(dice);
        }
        let mut player = places[count];
        let mut crates = places[..count].to_vec();
        for _ in 0..seed % 2 * 60 {
            let (x, y) = WAYS[dice.random_range(0..4)].1;
            let ahead = (player.0 + x, player.1 + y);
            let behind = (player.0 - x, player.1 - y);
            if floor.contains(&ahead) && !crates.contains(&ahead) {
                if let Some(pulled) = crates.iter_mut().find(|place| **place == behind) {
                    *pulled = player;
                }
                player = ahead;
            }
        }
        let goals = goals.into_iter().collect();
        let start = Position { player, crates };
        Level {
            size,
            floor,
            goals,
            start,
        }
    }

    pub fn text(&self) -> String {
        let letter = |place: Place| {
            let (plain, on_goal) = if !self.floor.contains(&place) {
                ('#', '#')
            } else if place == self.start.player {
                ('@', '+')
            } else if self.start.crates.contains(&place) {
                ('$', '*')
            } else {
                ('-', '.')
            };
            if self.goals.contains(&place) {
                on_goal
            } else {
                plain
            }
        };
        let row = |y| (0..self.size.0).map(|x| letter((x, y))).collect::<String>() + "\n";
        (0..self.size.1).map(row).collect()
    }

    /// The position after one move, and whether that was a push.
    pub fn step(&self, from: &Position, (x, y): Place) -> Option<(Position, bool)> {
        let player = (from.player.0 + x, from.player.1 + y);
        let beyond = (player.0 + x, player.1 + y);
        let mut crates = from.crates.clone();
        let pushed = crates.iter().position(|place| *place == player);
        if let Some(index) = pushed {
            if !self.floor.contains(&beyond) || crates.contains(&beyond) {
                return None;
            }
            crates[index] = beyond;
        }
        let after = (Position { player, crates }, pushed.is_some());
        self.floor.contains(&player).then_some(after)
    }

    pub fn is_solved(&self, position: &Position) -> bool {
        position
            .crates
            .iter()
            .all(|place| self.goals.contains(place))
    }

    /// Every position that can come about, with the fewest pushes that lead to it, in that order.
    pub fn positions(&self) -> Vec<(Position, usize)> {
        let mut seen = HashSet::new();
        let mut found = Vec::new();
        let mut queue = VecDeque::from([(self.start.clone(), 0)]);
        while let Some((position, pushes)) = queue.pop_front() {
            if !seen.insert(position.clone()) {
                continue;
            }
            for (_, way) in WAYS {
                match self.step(&position, way) {
                    Some((next, true)) => queue.push_back((next, pushes + 1)),
                    Some((next, false)) => queue.push_front((next, pushes)),
                    None => {}
                }
            }
            found.push((position, pushes));
        }
        found
    }

    pub fn fewest_pushes(&self) -> Option<usize> {
        let mut all = self.positions().into_iter();
        all.find(|(position, _)| self.is_solved(position))
            .map(|found| found.1)
    }

    /// The fewest moves to a place, pushing nothing.
    pub fn fewest_steps(&self, target: Place) -> Option<usize> {
        let mut reached = BTreeSet::from([self.start.player]);
        for steps in 0..self.floor.len() {
            if reached.contains(&target) {
                return Some(steps);
            }
            for (x, y) in reached.clone() {
                let around = WAYS.iter().map(|(_, way)| (x + way.0, y + way.1));
                reached.extend(
                    around.filter(|it| self.floor.contains(it) && !self.start.crates.contains(it)),
                );
            }
        }
        None
    }

    /// The line of a scene that clicks on a place. These levels are all drawn at the largest size.
    pub fn click(&self, (x, y): Place) -> String {
        let pixel = |middle, at, count| middle + 48 * (2 * at + 1 - count);
        format!(
            "click {} {}\n",
            pixel(640, x, self.size.0),
            pixel(352, y, self.size.1)
        )
    }

    pub fn scene(&self) -> String {
        format!("board\n{}end\n", self.text())
    }
}
