//! Doing several things at a time.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// Each job may hold a compiler, or a game at its memory limit.
const MOST_JOBS: usize = 4;

/// Does `work` on each item, and gives `done` the item's place and its result as each is ready. The
/// first error stops it.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
    mut done: impl FnMut(usize, R),
) -> Result<()> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("no panic while held").next();
    let jobs = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..jobs.min(MOST_JOBS) {
            let (sender, work) = (sender.clone(), &work);
            scope.spawn(move || {
                while let Some((place, item)) = next()
                    && sender.send((place, work(item))).is_ok()
                {}
            });
        }
        drop(sender);
        for (place, result) in receiver {
            done(place, result?);
        }
        Ok(())
    })
}
