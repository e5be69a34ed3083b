//! What can be wrong with a file of levels, or with one level in it.

use std::fmt::{self, Display, Formatter};

use crate::limits::{LARGEST_LEVEL, MAX_BRACKET_DEPTH, MOST_LEVELS, MOST_MEBIBYTES};

/// Why a whole file is refused. It prints as one line, to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Nothing in the file looks like a level.
    NoLevel,
    /// It has more than [`MOST_LEVELS`].
    TooManyLevels,
    /// Its counts, such as `9#`, add more than [`MOST_MEBIBYTES`].
    CountsTooBig {
        /// Where they pass the limit.
        line: usize,
    },
    /// A row has too many brackets inside brackets.
    BracketsTooDeep {
        /// Where that row is.
        line: usize,
    },
    /// Faulty JSON, with the place and the cause.
    Json(String),
    /// Faulty XML.
    Xml {
        /// How far the reader got.
        line: usize,
        /// What stopped it.
        cause: String,
    },
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoLevel => {
                f.write_str("no level found; expected rows like #@$.#, .slc XML or plain JSON")
            }
            Self::TooManyLevels => write!(f, "it is over the limit of {MOST_LEVELS} levels"),
            Self::CountsTooBig { line } => write!(
                f,
                "line {line}: its repeat counts add more than the limit of {MOST_MEBIBYTES} MiB"
            ),
            Self::BracketsTooDeep { line } => write!(
                f,
                "line {line}: brackets are more than {MAX_BRACKET_DEPTH} deep"
            ),
            Self::Json(cause) => f.write_str(cause),
            Self::Xml { line, cause } => write!(f, "line {line}: {cause:.200}"),
        }
    }
}

impl std::error::Error for Error {}

/// Why one level cannot be played. It prints as the end of a sentence, such as "has no player".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It has no player.
    NoPlayer,
    /// It has this many players, which is more than one.
    Players(usize),
    /// It has no crate.
    NoCrate,
    /// Its crates and its goals do not pair off.
    Unequal {
        /// How many crates it has.
        crates: usize,
        /// How many goals it has.
        goals: usize,
    },
    /// It is wider or taller than [`LARGEST_LEVEL`].
    TooBig,
    /// A letter in it stands for no square.
    Letter {
        /// That letter.
        letter: char,
        /// Its row of the board, counted from 1.
        row: usize,
    },
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NoPlayer => write!(f, "has no player"),
            Self::Players(count) => write!(f, "has {count} players"),
            Self::NoCrate => write!(f, "has no crate"),
            Self::Unequal { crates, goals } => {
                write!(f, "has unequal crates ({crates}) and goals ({goals})")
            }
            Self::TooBig => write!(f, "is over the limit of {LARGEST_LEVEL} x {LARGEST_LEVEL}"),
            Self::Letter { letter: '\t', row } => write!(f, "has a tab in row {row}; use spaces"),
            Self::Letter { letter, row } => write!(f, "has a stray {letter:?} in row {row}"),
        }
    }
}

impl std::error::Error for Fault {}
