//! A level that is being played.

use std::collections::HashSet;
use std::fmt;

use crate::error::Error;
use crate::level::{CRATES, GOALS, Level, PLAYERS};

/// A row and a column. They are signed, so that a step off the top or the left cannot overflow.
type Spot = (i32, i32);

#[derive(Debug, Default)]
pub struct Board {
    row_lengths: Vec<i32>,
    /// Every square that is not a wall.
    floor: HashSet<Spot>,
    goals: HashSet<Spot>,
    crates: HashSet<Spot>,
    player: Spot,
}

impl Board {
    pub fn new(level: &Level) -> Board {
        let mut board = Board::default();
        for (row, text) in level.rows.iter().enumerate() {
            board.row_lengths.push(text.len() as i32);
            for (column, symbol) in text.chars().enumerate() {
                let spot = (row as i32, column as i32);
                if symbol != '#' {
                    board.floor.insert(spot);
                }
                if GOALS.contains(symbol) {
                    board.goals.insert(spot);
                }
                if CRATES.contains(symbol) {
                    board.crates.insert(spot);
                }
                if PLAYERS.contains(symbol) {
                    board.player = spot;
                }
            }
        }
        board
    }

    pub fn play(&mut self, letters: &str) -> Result<(), Error> {
        let letters = letters.chars().filter(|letter| !letter.is_whitespace());
        for (index, letter) in letters.enumerate() {
            self.step(letter, index + 1)?;
        }
        Ok(())
    }

    fn step(&mut self, letter: char, number: usize) -> Result<(), Error> {
        let (down, right) = match letter.to_ascii_lowercase() {
            'l' => (0, -1),
            'u' => (-1, 0),
            'r' => (0, 1),
            'd' => (1, 0),
            _ => return Err(Error::NotAMove(letter)),
        };
        let next = (self.player.0 + down, self.player.1 + right);
        let beyond = (next.0 + down, next.1 + right);
        let is_push = self.crates.contains(&next);
        let has_room = self.floor.contains(&beyond) && !self.crates.contains(&beyond);
        if !self.floor.contains(&next) || (is_push && !has_room) {
            return Err(Error::Blocked { number });
        }
        if is_push != letter.is_uppercase() {
            return Err(Error::WrongCase { number });
        }
        if is_push {
            self.crates.remove(&next);
            self.crates.insert(beyond);
        }
        self.player = next;
        Ok(())
    }

    fn symbol(&self, spot: Spot) -> char {
        let is_goal = self.goals.contains(&spot);
        match (spot == self.player, self.crates.contains(&spot), is_goal) {
            (true, _, true) => '+',
            (true, _, false) => '@',
            (_, true, true) => '*',
            (_, true, false) => '$',
            (_, _, true) => '.',
            _ if self.floor.contains(&spot) => ' ',
            _ => '#',
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (row, &length) in self.row_lengths.iter().enumerate() {
            for column in 0..length {
                write!(f, "{}", self.symbol((row as i32, column)))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
