//! The seven kinds of piece, and the one that is falling.

use crate::settings::*;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

#[rustfmt::skip]
pub const KINDS: [Kind; 7] = [Kind::I, Kind::O, Kind::T, Kind::S, Kind::Z, Kind::J, Kind::L];

impl Kind {
    /// Each picture is a square box, because the piece turns inside it.
    #[rustfmt::skip]
    fn picture(&self) -> &[&str] {
        match self {
            Kind::I => &["....",
                         "####",
                         "....",
                         "...."],
            Kind::O => &["##",
                         "##"],
            Kind::T => &[".#.",
                         "###",
                         "..."],
            Kind::S => &[".##",
                         "##.",
                         "..."],
            Kind::Z => &["##.",
                         ".##",
                         "..."],
            Kind::J => &["#..",
                         "###",
                         "..."],
            Kind::L => &["..#",
                         "###",
                         "..."],
        }
    }

    pub fn box_size(&self) -> i32 {
        self.picture().len() as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub kind: Kind,
    /// Quarter turns clockwise, from 0 to 3.
    pub rotation: usize,
    /// The top-left corner of its box.
    pub col: i32,
    pub row: i32,
}

impl Piece {
    pub fn new(kind: Kind) -> Piece {
        Piece {
            kind,
            rotation: 0,
            col: (COLS as i32 - kind.box_size()) / 2,
            row: START_ROW,
        }
    }

    /// The (x, y) of each square, within the box.
    pub fn shape(&self) -> Vec<(i32, i32)> {
        let last = self.kind.box_size() - 1;
        let mut squares = Vec::new();
        for (y, line) in self.kind.picture().iter().enumerate() {
            for (x, letter) in line.chars().enumerate() {
                if letter == '#' {
                    let mut x = x as i32;
                    let mut y = y as i32;
                    for _ in 0..self.rotation {
                        (x, y) = (last - y, x);
                    }
                    squares.push((x, y));
                }
            }
        }
        squares
    }

    /// The (col, row) of each square, on the board.
    pub fn positions(&self) -> Vec<(i32, i32)> {
        let mut positions = Vec::new();
        for (x, y) in self.shape() {
            positions.push((self.col + x, self.row + y));
        }
        positions
    }

    pub fn is_above_the_well(&self) -> bool {
        self.positions().iter().any(|&(_, row)| row < 0)
    }

    pub fn moved(self, right: i32, down: i32) -> Piece {
        Piece {
            col: self.col + right,
            row: self.row + down,
            ..self
        }
    }

    pub fn turned(self, turn: Turn) -> Piece {
        let rotation = match turn {
            Turn::Clockwise => (self.rotation + 1) % 4,
            // A `usize` cannot go below 0, so make three clockwise turns instead.
            Turn::Anticlockwise => (self.rotation + 3) % 4,
        };
        Piece { rotation, ..self }
    }
}
