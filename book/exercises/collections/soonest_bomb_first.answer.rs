//! Each bomb explodes at a certain tick. `next_bomb` should remove and return the earliest
//! tick, but it returns the latest.
//!
//! Fix it with `std::cmp::Reverse`. Keep the `BinaryHeap`, but change the type of its items.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
struct Bombs {
    ticks: BinaryHeap<Reverse<u32>>,
}

impl Bombs {
    fn add(&mut self, tick: u32) {
        self.ticks.push(Reverse(tick));
    }

    fn next_bomb(&mut self) -> Option<u32> {
        let mut soonest = None;
        if let Some(Reverse(tick)) = self.ticks.pop() {
            soonest = Some(tick);
        }
        soonest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_earliest_bomb_comes_first() {
        let mut bombs = Bombs::default();
        bombs.add(60);
        bombs.add(20);
        bombs.add(90);
        assert_eq!(bombs.next_bomb(), Some(20));
        assert_eq!(bombs.next_bomb(), Some(60));
        assert_eq!(bombs.next_bomb(), Some(90));
        assert_eq!(bombs.next_bomb(), None);
    }
}
