//! The key that ties a row of a spreadsheet to a student's work.
//!
//! A name will not do. A spreadsheet turns `007` into 7, and letters that its encoding lacks into
//! question marks. Two students can also have one name.

use std::fmt;

/// It is written as `k0a1b2c3d-4e5f6a7b`, which no spreadsheet takes for a number or a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// A digest of a name and an ID.
    pub person: u32,
    /// A digest of the work. With none, the key is for whatever they handed in.
    pub work: Option<u32>,
}

impl Key {
    pub fn new(person: u32, work: Option<u32>) -> Key {
        Key { person, work }
    }

    /// Another key for the same person, who has handed in the same work twice.
    pub fn next(self) -> Key {
        let work = self.work.map_or(1, |work| work.wrapping_add(1));
        Key::new(self.person, Some(work))
    }

    pub fn parse(text: &str) -> Option<Key> {
        let digest = |hex: &str| u32::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 8);
        let text = text.trim().strip_prefix(['k', 'K'])?;
        Some(match text.split_once('-') {
            Some((person, work)) => Key::new(digest(person)?, Some(digest(work)?)),
            None => Key::new(digest(text)?, None),
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "k{:08x}", self.person)?;
        self.work.map_or(Ok(()), |work| write!(f, "-{work:08x}"))
    }
}
