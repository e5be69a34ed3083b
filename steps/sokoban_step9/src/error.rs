//! What can be wrong with a file of levels, or with one level in it.

use std::fmt::{self, Display, Formatter};

use crate::settings::*;

/// Why a whole file is refused.
pub enum FileError {
    NotText,
    NoLevel,
    TooManyLevels,
    CountsTooBig { line: usize },
    BracketsTooDeep { line: usize },
    Json(String),
    Xml { line: usize, cause: String },
}

impl Display for FileError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            FileError::NotText => write!(f, "this is not a text file; if it is a zip, unpack it"),
            FileError::NoLevel => write!(
                f,
                "no level found; expected rows like #@$.#, .slc XML or plain JSON"
            ),
            FileError::TooManyLevels => write!(f, "it is over the limit of {MOST_LEVELS} levels"),
            FileError::CountsTooBig { line } => {
                write!(
                    f,
                    "line {line}: its counts add more than the limit of {MOST_MEBIBYTES} MiB"
                )
            }
            FileError::BracketsTooDeep { line } => {
                write!(
                    f,
                    "line {line}: brackets are more than {MOST_BRACKETS} deep"
                )
            }
            FileError::Json(cause) => write!(f, "{cause}"),
            FileError::Xml { line, cause } => write!(f, "line {line}: {cause:.200}"),
        }
    }
}

/// Why one level cannot be played. The others in its file still can.
pub enum Fault {
    NoPlayer,
    Players(usize),
    NoCrate,
    Unequal { crates: usize, goals: usize },
    TooBig,
    Letter { letter: char, row: usize },
}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Fault::NoPlayer => write!(f, "has no player"),
            Fault::Players(count) => write!(f, "has {count} players"),
            Fault::NoCrate => write!(f, "has no crate"),
            Fault::Unequal { crates, goals } => {
                write!(f, "has unequal crates ({crates}) and goals ({goals})")
            }
            Fault::TooBig => write!(f, "is over the limit of {LARGEST_LEVEL} x {LARGEST_LEVEL}"),
            Fault::Letter { letter: '\t', row } => write!(f, "has a tab in row {row}; use spaces"),
            Fault::Letter { letter, row } => write!(f, "has a stray {letter:?} in row {row}"),
        }
    }
}
