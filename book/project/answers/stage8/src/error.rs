//! Everything that can go wrong, and the message for each.

use std::{fmt, io};

#[derive(Debug)]
pub enum Error {
    /// The path of a file, and why it cannot be read or written.
    File(String, io::Error),
    NotAMove(char),
    NoLevels,
    NoSuchLevel(String),
    NotASquare {
        line: usize,
        symbol: char,
    },
    Players {
        level: usize,
    },
    Goals {
        level: usize,
    },
    Blocked {
        number: usize,
    },
    WrongCase {
        number: usize,
    },
    Input(io::Error),
    NotSolved,
    DamagedRecords,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::File(path, why) => write!(f, "cannot use {path}: {why}"),
            Error::NotAMove(letter) => write!(f, "`{letter}` is not a move"),
            Error::NoLevels => write!(f, "the file has no levels"),
            Error::NoSuchLevel(number) => write!(f, "there is no level {number}"),
            Error::NotASquare { line, symbol } => {
                write!(f, "line {line}: `{symbol}` is not a square")
            }
            Error::Players { level } => write!(f, "level {level} needs exactly one player"),
            Error::Goals { level } => write!(f, "level {level} needs one goal for each crate"),
            Error::Blocked { number } => write!(f, "move {number} is blocked"),
            Error::WrongCase { number } => write!(
                f,
                "move {number}: use capital letters for pushes, and only for pushes"
            ),
            Error::Input(why) => write!(f, "cannot read the moves: {why}"),
            Error::NotSolved => write!(f, "the level is not solved"),
            Error::DamagedRecords => write!(f, "{} is damaged", crate::records::PATH),
        }
    }
}

impl std::error::Error for Error {}

/// For standard input. An error in a file uses `Error::File`, so that its message has the path.
impl From<io::Error> for Error {
    fn from(why: io::Error) -> Error {
        Error::Input(why)
    }
}
