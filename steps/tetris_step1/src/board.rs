//! The well and its rules.

use crate::piece::Kind;
use crate::settings::*;

#[derive(Debug)]
pub struct Board {
    /// The locked squares. The falling piece is not among them.
    pub rows: [[Option<Kind>; COLS]; ROWS],
}

impl Board {
    pub fn new() -> Board {
        Board {
            rows: [[None; COLS]; ROWS],
        }
    }
}
