//! A worker pool: the same job for each item of a list, on several threads.

use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// Each thread may hold a compiler, or a game at its memory limit.
const MAX_THREADS: usize = 4;

/// How many threads to use.
pub fn threads() -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    cores.min(MAX_THREADS)
}

/// Runs `job` on each item. As each result is ready, `done` gets it with the item's index, on the
/// calling thread. The first error stops the pool.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
    done: impl FnMut(usize, R),
) -> Result<()> {
    each_on(threads(), items, job, done)
}

/// Runs `job` on each item, and returns the results in the items' order.
pub fn map<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    each_on(threads, items, job, |index, result| {
        results.push((index, result));
    })?;
    results.sort_by_key(|(index, _)| *index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn each_on<T: Sync, R: Send>(
    threads: usize,
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
    mut done: impl FnMut(usize, R),
) -> Result<()> {
    let queue = Mutex::new(items.iter().enumerate());
    let next = || queue.lock().expect("no panic while held").next();
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..threads {
            let sender = sender.clone();
            let job = &job;
            scope.spawn(move || {
                while let Some((index, item)) = next() {
                    if sender.send((index, job(item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        for (index, result) in receiver {
            done(index, result?);
        }
        Ok(())
    })
}

#[test]
fn results_keep_the_order_of_the_items_and_an_error_is_returned() {
    let slow_first = |&millis: &u64| {
        thread::sleep(std::time::Duration::from_millis(millis));
        anyhow::ensure!(millis != 1, "one");
        Ok(millis)
    };
    assert_eq!(map(3, &[30, 0, 2], slow_first).unwrap(), [30, 0, 2]);
    assert!(map(3, &[0, 1, 2], slow_first).is_err());
}
