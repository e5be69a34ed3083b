//! One level, and whether it can be played.

use crate::error::Fault;
use crate::letters;
use crate::tiles::{CRATES, GOAL, Map, PLAYER};

/// One level of a collection. It may turn out to have a [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// The line of its file on which it starts, counted from 1.
    pub line: usize,
    /// Empty if the file gives none.
    pub title: String,
    /// Its own author, or else the collection's. Empty if the file gives neither.
    pub author: String,
    pub(crate) squares: Squares,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Squares {
    Tiles(Map),
    /// One row to a line. They become tiles only when the level is opened.
    Letters(String),
    /// Tiles that were not worth keeping.
    TooBig,
}

impl Level {
    pub(crate) fn new(line: usize, squares: Squares) -> Level {
        Level {
            line,
            title: String::new(),
            author: String::new(),
            squares,
        }
    }

    /// A new copy of the level's tiles, with markers where the player and the crates start.
    ///
    /// # Errors
    ///
    /// Unless it has one player, at least one crate and a goal for each, and is within
    /// [`LARGEST_LEVEL`](crate::LARGEST_LEVEL). Nothing checks that it can be solved.
    pub fn map(&self) -> Result<Map, Fault> {
        match &self.squares {
            Squares::Tiles(map) => checked(map.clone()),
            Squares::Letters(rows) => {
                let mut map = checked(letters::read_map(rows)?)?;
                letters::lay_floor(&mut map);
                Ok(map)
            }
            Squares::TooBig => Err(Fault::TooBig),
        }
    }
}

fn checked(map: Map) -> Result<Map, Fault> {
    let tiles = || map.iter().flatten().flatten();
    let players = tiles().filter(|&&tile| tile == PLAYER).count();
    let crates = tiles().filter(|tile| CRATES.contains(tile)).count();
    let goals = map.iter().flatten().filter(|cell| cell[0] == GOAL).count();
    match (players, crates) {
        (0, _) => Err(Fault::NoPlayer),
        (2.., _) => Err(Fault::Players(players)),
        (1, 0) => Err(Fault::NoCrate),
        _ if crates != goals => Err(Fault::Unequal { crates, goals }),
        _ => Ok(map),
    }
}
