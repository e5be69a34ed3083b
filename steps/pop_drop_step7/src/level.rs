//! How each level is harder than the one before.

use crate::settings::*;

#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The first level is 1.
    pub number: usize,
}

impl Level {
    pub fn rows(self) -> usize {
        (START_ROWS + self.number - 1).min(MAX_ROWS)
    }

    pub fn kinds(self) -> usize {
        (START_KINDS + self.number - 1).min(MAX_KINDS)
    }

    pub fn steel(self) -> usize {
        (self.number - 1).min(MAX_STEEL)
    }

    pub fn meter_boxes(self) -> usize {
        // A plain `-` would panic on going below 0.
        let boxes = METER_BOXES.saturating_sub(self.number - 1);
        boxes.max(MIN_BOXES)
    }
}
