//! The scene format: a board and what the player does, as text. Nothing here opens a window.
//!
//! [`Reader`] turns a scene's lines into actions for a game, and [`Script`] holds a whole scene
//! for a tool to look through. [`Shown`] is what a `show` prints, and [`board`] has the ways
//! of writing a board. In the [`protocol`], a game tells another program what became of it.

mod actions;
pub mod board;
mod commands;
mod input;
mod lines;
pub mod protocol;
mod reader;
mod script;
mod shown;
mod words;

pub use actions::Actions;
pub use input::{Event, Key, Point};
pub use reader::{Action, COMMANDS, Reader, Setting};
pub use script::{Kind, Line, Script};
pub use shown::{BOARD, MESSAGE, SOUNDS, Shown};
pub use words::{Words, nearest, quote};

pub const TICKS_A_SECOND: u32 = 60;
/// In mebibytes.
pub const MAX_SCENE_MIB: usize = 8;
const MAX_SECONDS: u32 = 24 * 60 * 60;
pub const MAX_TICKS: u32 = MAX_SECONDS * TICKS_A_SECOND;

/// What is wrong with a scene, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub line: usize,
    /// For a person: what is wrong, and what would be right.
    pub cause: String,
    /// For a program.
    pub fault: Fault,
}

/// Why a line was refused.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// The game has no field or command of this name.
    MissingField(String),
    /// The game has this field, and will not take the value.
    Value(String),
    /// The scene's row is `given` long, and the game's is `wanted`.
    RowLength { given: usize, wanted: usize },
    /// The scene's board has `given` rows, and the game's only `wanted`.
    RowCount { given: usize, wanted: usize },
    /// The game's board has no such letter.
    Letter(String),
    /// No game would take the line.
    Syntax,
}

impl Fault {
    pub fn at(self, line: usize, cause: impl Into<String>) -> Problem {
        Problem {
            line,
            cause: cause.into(),
            fault: self,
        }
    }
}

impl Problem {
    /// The whole error, for a scene with this name.
    pub fn in_scene(&self, name: &str) -> String {
        format!("{name}, line {}: {}", self.line, self.cause)
    }
}

/// How every recording begins. A game writes over no other file.
pub const RECORDING: &str = "// A recording for ";
