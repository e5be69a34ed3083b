//! The seven kinds of piece, and the one that is falling.

use kit::Dice;
use rand::RngExt;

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
const KINDS: [Kind; 7] = [Kind::I, Kind::O, Kind::T, Kind::S, Kind::Z, Kind::J, Kind::L];

pub fn random_kind(dice: &mut Dice) -> Kind {
    KINDS[dice.random_range(0..KINDS.len())]
}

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

#[derive(Debug)]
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
}
