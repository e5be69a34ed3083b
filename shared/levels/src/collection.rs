//! A file of levels, whichever way it was written.

use crate::error::Error;
use crate::level::{Level, Squares};
use crate::limits::MOST_LEVELS;

/// All that one file holds. [`Collection::parse`] makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection {
    /// Empty if the file gives none.
    pub title: String,
    /// Empty if the file gives none.
    pub author: String,
    /// In the file's order, including those that cannot be played.
    pub levels: Vec<Level>,
}

impl Collection {
    /// A number made from every board and from nothing else, to save progress under. It stays the
    /// same when a file is renamed or its notes are edited.
    pub fn fingerprint(&self) -> u64 {
        // This is FNV-1a. Players' saved files hold the result, so it must never change, and the
        // standard library's hasher makes no such promise.
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut mix = |byte: u8| hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        for level in &self.levels {
            match &level.squares {
                Squares::Tiles(map) => map.iter().flatten().flatten().copied().for_each(&mut mix),
                Squares::Letters(rows) => rows.bytes().for_each(&mut mix),
                Squares::TooBig => {}
            }
        }
        hash
    }

    pub(crate) fn add(&mut self, level: Level) -> Result<(), Error> {
        if self.levels.len() == MOST_LEVELS {
            return Err(Error::TooManyLevels);
        }
        self.levels.push(level);
        Ok(())
    }
}

/// A name from a file, on one line and short enough to draw.
pub(crate) fn tidy(name: &str) -> String {
    let is_blank = |letter: char| letter.is_control() || letter.is_whitespace();
    let short: String = name.trim().chars().take(80).collect();
    short.replace(is_blank, " ")
}
