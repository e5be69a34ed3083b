//! Solutions, written with one letter for each move.

use std::fmt;

use crate::error::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub moves: u64,
    pub pushes: u64,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "moves {}, pushes {}", self.moves, self.pushes)
    }
}

pub fn count(letters: &str) -> Result<Score, Error> {
    let mut score = Score::default();
    for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
        if !"lurdLURD".contains(letter) {
            return Err(Error::NotAMove(letter));
        }
        score.moves += 1;
        if letter.is_uppercase() {
            score.pushes += 1;
        }
    }
    Ok(score)
}
