//! The pond and its rules. Nothing here needs a window.

use macroquad::math::{IVec2, ivec2};

use crate::settings::{COLUMNS, ROWS};

pub const UP: IVec2 = ivec2(0, -1);
pub const DOWN: IVec2 = ivec2(0, 1);
pub const LEFT: IVec2 = ivec2(-1, 0);
pub const RIGHT: IVec2 = ivec2(1, 0);

/// What happened when the duck swam one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Swam,
    Bumped,
}

#[derive(Debug)]
pub struct Bird {
    pub at: IVec2,
    /// Where it was a tick ago, so that it can be drawn on its way.
    pub from: IVec2,
}

impl Bird {
    pub fn new(at: IVec2) -> Bird {
        Bird { at, from: at }
    }

    fn move_to(&mut self, cell: IVec2) {
        self.from = self.at;
        self.at = cell;
    }
}

#[derive(Debug)]
pub struct Board {
    pub duck: Bird,
    pub heading: IVec2,
}

impl Board {
    pub fn new() -> Board {
        Board {
            duck: Bird::new(ivec2(2, ROWS / 2)),
            heading: RIGHT,
        }
    }

    pub fn swim(&mut self) -> Event {
        let next = self.duck.at + self.heading;
        if !is_water(next) {
            return Event::Bumped;
        }
        self.duck.move_to(next);
        Event::Swam
    }
}

fn is_water(cell: IVec2) -> bool {
    (0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y)
}
