//! Finish `total`. Use `thread::scope`, and `spawn` one thread to add up each half of the scores.
//!
//! `spawn` returns a handle, and `handle.join().unwrap()` waits for that thread's answer.
//! `thread::scope` returns whatever its own closure returns.

use std::thread;

fn add_up(scores: &[u32]) -> u32 {
    scores.iter().sum()
}

fn total(scores: &[u32]) -> u32 {
    let (left, right) = scores.split_at(scores.len() / 2);
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_adds_both_halves() {
        assert_eq!(total(&[10, 20, 30, 40, 5]), 105);
        assert_eq!(total(&[7]), 7);
        assert_eq!(total(&[]), 0);
    }
}
