//! Turns frames of any length into ticks of one length.

use crate::settings::TICK;

/// A longer frame than this means that the game was held up.
const LONGEST_FRAME: f32 = 0.1;

#[derive(Debug, Default)]
pub struct Clock {
    /// Seconds that have passed and that no tick has used yet.
    spare: f32,
}

impl Clock {
    pub fn add(&mut self, seconds: f32) {
        self.spare += seconds.clamp(0.0, LONGEST_FRAME);
    }

    /// Spends one tick's worth of time, if there is that much.
    pub fn take_tick(&mut self) -> bool {
        if self.spare < TICK {
            return false;
        }
        self.spare -= TICK;
        true
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.spare / TICK
    }
}

/// Limits the frame rate on systems where `next_frame` does not wait for the screen.
pub fn rest() {
    std::thread::sleep(std::time::Duration::from_millis(4));
}
