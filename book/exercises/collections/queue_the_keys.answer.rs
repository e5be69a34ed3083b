//! A player can press keys faster than the game uses them, so the keys wait in a queue.
//!
//! Write `press`, which adds a key to the back of the queue, unless `MAX_WAITING` keys are
//! already waiting. Write `next_key`, which removes and returns the key that has waited
//! longest.

use std::collections::VecDeque;

const MAX_WAITING: usize = 2;

fn press(waiting: &mut VecDeque<char>, key: char) {
    if waiting.len() < MAX_WAITING {
        waiting.push_back(key);
    }
}

fn next_key(waiting: &mut VecDeque<char>) -> Option<char> {
    waiting.pop_front()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_come_out_in_the_order_of_pressing() {
        let mut waiting = VecDeque::new();
        press(&mut waiting, 'w');
        press(&mut waiting, 'a');
        assert_eq!(next_key(&mut waiting), Some('w'));
        assert_eq!(next_key(&mut waiting), Some('a'));
        assert_eq!(next_key(&mut waiting), None);
    }

    #[test]
    fn a_full_queue_ignores_a_key() {
        let mut waiting = VecDeque::from(['s', 'd']);
        press(&mut waiting, 'w');
        assert_eq!(waiting, ['s', 'd']);
    }
}
