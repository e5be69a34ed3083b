//! The wait between landing and locking, and the limits that make sure that the wait ends.

use crate::piece::Piece;
use crate::settings::*;
use crate::timer::Timer;

const LOCK_TICKS: u32 = kit::ticks(LOCK_SECONDS);

#[derive(Debug)]
pub struct LockDelay {
    timer: Timer,
    /// The lowest row that the piece has reached. If it goes lower, both counts go back to 0.
    lowest_row: i32,
    restarts: u32,
    lifts: u32,
}

impl LockDelay {
    pub fn new(piece: Piece) -> LockDelay {
        LockDelay {
            timer: Timer::new(LOCK_TICKS),
            lowest_row: piece.lowest_row(),
            restarts: 0,
            lifts: 0,
        }
    }

    /// Counts one tick, and returns whether the piece should lock now.
    pub fn tick(&mut self, piece: Piece, resting: bool) -> bool {
        if piece.lowest_row() > self.lowest_row {
            *self = LockDelay::new(piece);
        }
        resting && self.timer.tick()
    }

    pub fn restart(&mut self) {
        if self.restarts < MAX_RESTARTS {
            self.restarts += 1;
            self.timer = Timer::new(LOCK_TICKS);
        }
    }

    /// A piece that is kicked upwards again and again might never rest, so lifts are limited too.
    pub fn may_lift(&self) -> bool {
        self.lifts < MAX_LIFTS
    }

    pub fn count_lift(&mut self) {
        self.lifts += 1;
    }
}
