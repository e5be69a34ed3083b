//! The moment between landing and locking, and the limits that stop it lasting for ever.

use crate::piece::Piece;
use crate::settings::*;
use crate::timer::Timer;

const LOCK_TICKS: u32 = kit::ticks(LOCK_SECONDS);

pub struct LockDelay {
    timer: Timer,
    /// The furthest down that the piece has been. Both counts start again when it goes further.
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

    /// Says whether the piece should lock now.
    pub fn tick(&mut self, piece: Piece, resting: bool) -> bool {
        if piece.lowest_row() > self.lowest_row {
            *self = LockDelay::new(piece);
        }
        resting && self.timer.tick()
    }

    pub fn restart(&mut self) {
        if self.restarts < MOST_RESTARTS {
            self.restarts += 1;
            self.timer = Timer::new(LOCK_TICKS);
        }
    }

    /// A piece that is kicked upwards again and again need never rest, so lifts are limited too.
    pub fn may_lift(&self) -> bool {
        self.lifts < MOST_LIFTS
    }

    pub fn count_lift(&mut self) {
        self.lifts += 1;
    }
}
