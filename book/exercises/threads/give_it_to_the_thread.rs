//! `start_counting` starts a thread that counts the crates in a level. It returns a handle, whose
//! `join` method waits for the thread's answer.
//!
//! It does not compile. Fix it, and keep the counting inside the thread that `spawn` starts.

use std::thread::{self, JoinHandle};

fn start_counting(level: String) -> JoinHandle<usize> {
    thread::spawn(|| level.matches('$').count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thread_counts_its_own_level() {
        let first = start_counting(String::from("#@$.#"));
        let second = start_counting(String::from("#@$$$...#"));
        assert_eq!(first.join().unwrap(), 1);
        assert_eq!(second.join().unwrap(), 3);
    }
}
