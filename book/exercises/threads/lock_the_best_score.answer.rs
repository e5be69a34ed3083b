//! Several threads report their scores to one `Mutex`, which holds the best score so far.
//!
//! Finish `report`. It stores `score` only if that is higher than the best. Lock the mutex only
//! once, so that no other thread can change the best between your comparison and your change.

use std::sync::Mutex;

fn report(best: &Mutex<u32>, score: u32) {
    let mut guard = best.lock().unwrap();
    if score > *guard {
        *guard = score;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicU32, Ordering};

    #[test]
    fn a_lower_score_changes_nothing() {
        let best = Mutex::new(50);
        report(&best, 20);
        assert_eq!(*best.lock().unwrap(), 50);
    }

    #[test]
    fn the_best_of_all_the_threads_is_kept() {
        let best = &Mutex::new(0);
        std::thread::scope(|scope| {
            for score in [30, 90, 60] {
                scope.spawn(move || report(best, score));
            }
        });
        assert_eq!(*best.lock().unwrap(), 90);
    }

    /// Four threads report higher and higher scores, so the best must never go down.
    #[test]
    fn no_score_is_lost_between_two_locks() {
        let best = Mutex::new(0);
        let next_score = AtomicU32::new(1);
        let highest_reported = AtomicU32::new(0);
        let play = || {
            for _ in 0..100_000 {
                let score = next_score.fetch_add(1, Ordering::SeqCst);
                report(&best, score);
                let highest = highest_reported.fetch_max(score, Ordering::SeqCst);
                if *best.lock().unwrap() < highest {
                    return false;
                }
            }
            true
        };
        let all_kept = std::thread::scope(|scope| {
            let players = [play; 4].map(|play| scope.spawn(play));
            players.map(|player| player.join().unwrap()) == [true; 4]
        });
        assert!(all_kept, "a high score was lost. Do you lock only once?");
    }
}
