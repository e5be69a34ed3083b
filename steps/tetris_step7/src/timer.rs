//! Counting down, a tick at a time.

#[derive(Debug)]
pub struct Timer {
    pub ticks_left: u32,
}

impl Timer {
    pub fn new(ticks: u32) -> Timer {
        Timer { ticks_left: ticks }
    }

    /// Counts one tick, and returns whether the timer has reached 0. It then stays at 0.
    pub fn tick(&mut self) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left == 0
    }
}
