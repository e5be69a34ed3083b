//! The levels being played, and the names that their progress is saved under.

use std::fmt::{self, Display, Formatter};

use assets::sokoban::LEVELS;
use levels::{Collection, Level};

/// Why a file cannot be played.
#[derive(Debug)]
pub enum PackError {
    NotText,
    Levels(levels::Error),
}

impl Display for PackError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            PackError::NotText => write!(f, "this is not a text file; if it is a zip, unpack it"),
            PackError::Levels(error) => write!(f, "{error}"),
        }
    }
}

#[derive(Debug)]
pub struct Pack {
    pub collection: Collection,
    /// Starts each saved name, so that every collection has its own progress.
    save_prefix: String,
}

impl Pack {
    pub fn read(bytes: &[u8]) -> Result<Pack, PackError> {
        let text = kit::decode_text(bytes).ok_or(PackError::NotText)?;
        let collection = Collection::parse(&text).map_err(PackError::Levels)?;
        let save_prefix = format!("{:016x} ", collection.fingerprint());
        Ok(Pack {
            collection,
            save_prefix,
        })
    }

    /// The game's own levels, whose progress is saved with no prefix.
    pub fn built_in() -> Result<Pack, PackError> {
        let mut pack = Pack::read(LEVELS.as_bytes())?;
        pack.save_prefix.clear();
        Ok(pack)
    }

    /// The first level is 1.
    pub fn level(&self, level: usize) -> &Level {
        &self.collection.levels[level - 1]
    }

    /// The name that a level's fewest moves are saved under.
    pub fn save_name(&self, level: usize) -> String {
        format!("{}level {level}", self.save_prefix)
    }
}
