//! A file of levels, whichever way it was written.

use crate::board::{Board, Map};
use crate::error::{Fault, FileError};
use crate::settings::*;
use crate::tiles::*;
use crate::{json, letters, slc, text};

/// Either may be empty.
#[derive(Default)]
pub struct Names {
    pub title: String,
    pub author: String,
}

/// A name from a file, on one line and short enough to draw.
pub fn tidy(name: &str) -> String {
    let short: String = name.trim().chars().take(80).collect();
    short.replace(
        |letter: char| letter.is_control() || letter.is_whitespace(),
        " ",
    )
}

pub enum Layout {
    Tiles(Map),
    /// One row to a line. They become tiles only when the level is opened.
    Letters(String),
    /// Tiles that were not worth keeping.
    TooBig,
}

pub struct Level {
    /// Where it starts in its file.
    pub line: usize,
    pub names: Names,
    layout: Layout,
}

impl Level {
    pub fn new(line: usize, layout: Layout) -> Level {
        let names = Names::default();
        Level {
            line,
            names,
            layout,
        }
    }

    pub fn board(&self) -> Result<Board, Fault> {
        match &self.layout {
            Layout::Tiles(map) => checked(map.clone()),
            Layout::Letters(rows) => {
                let mut board = checked(letters::read_map(rows)?)?;
                letters::lay_floor(&mut board);
                Ok(board)
            }
            Layout::TooBig => Err(Fault::TooBig),
        }
    }
}

fn checked(map: Map) -> Result<Board, Fault> {
    let (mut players, mut crates, mut goals) = (0, 0, 0);
    for column in &map {
        for cell in column {
            players += cell.iter().filter(|tile| **tile == PLAYER).count();
            crates += cell.iter().filter(|tile| is_crate(**tile)).count();
            if cell[0] == GOAL {
                goals += 1;
            }
        }
    }
    match (players, crates) {
        (0, _) => Err(Fault::NoPlayer),
        (2.., _) => Err(Fault::Players(players)),
        (1, 0) => Err(Fault::NoCrate),
        _ if crates != goals => Err(Fault::Unequal { crates, goals }),
        _ => Ok(Board::new(map)),
    }
}

#[derive(Default)]
pub struct Collection {
    pub names: Names,
    pub levels: Vec<Level>,
    /// Keeps this collection's progress apart from that of the others.
    save_prefix: String,
}

impl Collection {
    /// The game's own levels, whose progress is saved as it always was.
    pub fn built_in(json: &str) -> Result<Collection, FileError> {
        let mut collection = Collection::read(json.as_bytes())?;
        collection.save_prefix.clear();
        Ok(collection)
    }

    /// A file's name can be anything, so its first letters tell us what it is.
    pub fn read(bytes: &[u8]) -> Result<Collection, FileError> {
        let file = kit::decode_text(bytes).ok_or(FileError::NotText)?;
        let start: String = file
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .take(14)
            .collect();
        let mut collection = if start.starts_with("[[") {
            json::read_levels(&file)?
        } else if start.starts_with("<?") || start.starts_with("<!") || start == "<SokobanLevels" {
            slc::read_levels(&file)?
        } else {
            text::read_levels(&file)?
        };
        if collection.levels.is_empty() {
            return Err(FileError::NoLevel);
        }
        collection.save_prefix = format!("{:016x} ", collection.fingerprint());
        Ok(collection)
    }

    pub fn add(&mut self, level: Level) -> Result<(), FileError> {
        if self.levels.len() == MOST_LEVELS {
            return Err(FileError::TooManyLevels);
        }
        self.levels.push(level);
        Ok(())
    }

    pub fn author_of(&self, level: usize) -> &str {
        let own = &self.levels[level - 1].names.author;
        if own.is_empty() {
            &self.names.author
        } else {
            own
        }
    }

    /// The name that a level's fewest moves are saved under.
    pub fn save_name(&self, level: usize) -> String {
        format!("{}level {level}", self.save_prefix)
    }

    /// A number made from every board, and from nothing else. The recipe is called FNV-1a.
    fn fingerprint(&self) -> u64 {
        let mut number: u64 = 0xcbf2_9ce4_8422_2325;
        for level in &self.levels {
            let bytes = match &level.layout {
                Layout::Tiles(map) => map.concat().concat(),
                Layout::Letters(rows) => rows.as_bytes().to_vec(),
                Layout::TooBig => Vec::new(),
            };
            for byte in bytes {
                number = (number ^ byte as u64).wrapping_mul(0x0100_0000_01b3);
            }
        }
        number
    }
}
