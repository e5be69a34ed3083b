//! Dealing pieces fairly.

use kit::Dice;
use rand::seq::SliceRandom;

use crate::piece::{KINDS, Kind};

#[derive(Debug)]
pub struct Bag {
    kinds: Vec<Kind>,
}

impl Bag {
    pub fn new() -> Bag {
        Bag { kinds: Vec::new() }
    }

    /// No kind is dealt again until all seven have been dealt.
    pub fn deal(&mut self, dice: &mut Dice) -> Kind {
        if self.kinds.is_empty() {
            self.kinds = KINDS.to_vec();
            self.kinds.shuffle(dice);
        }
        self.kinds.remove(0)
    }
}
