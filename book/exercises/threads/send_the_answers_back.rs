//! Finish `start_workers`. For each level, use `thread::spawn` to start a thread that counts the
//! level's crates and passes the count to `send`. Each thread needs its own clone of the sender.
//!
//! `send` returns a `Result`, which you may `unwrap`. The answers may arrive in any order.

use std::sync::mpsc::Sender;
use std::thread;

fn count_crates(level: &str) -> usize {
    level.matches('$').count()
}

fn start_workers(levels: Vec<String>, sender: Sender<usize>) {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(levels: &[&str]) -> Vec<usize> {
        let (sender, receiver) = std::sync::mpsc::channel();
        start_workers(levels.iter().map(|it| it.to_string()).collect(), sender);
        let mut counts: Vec<usize> = receiver.iter().collect();
        counts.sort();
        counts
    }

    #[test]
    fn every_level_is_answered_once() {
        assert_eq!(answers(&["@$$$...", "@", "@$."]), [0, 1, 3]);
        assert_eq!(answers(&["@$$.."]), [2]);
    }
}
