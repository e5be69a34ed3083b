//! What is remembered, and what one tick does to it.

use kit::{Kit, Play};

pub struct Game {}

impl Game {
    pub fn new(_kit: &mut Kit) -> Game {
        Game {}
    }
}

impl Play for Game {}
