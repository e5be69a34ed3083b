//! `--solve`: every level of a file, shared among the processor's cores.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use levels::Level;

use crate::pack::Pack;
use crate::settings::*;
use crate::solve::solve;

pub fn solve_file(file: kit::File) {
    match Pack::read(&file.bytes) {
        Ok(pack) => solve_all(&pack.collection.levels),
        Err(error) => kit::fail(format!("{}: {error}", file.name)),
    }
}

fn solve_all(levels: &[Level]) {
    let cores = thread::available_parallelism().map_or(1, |count| count.get());
    let turns = [const { Mutex::new(()) }; LARGE_SEARCHES];
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for worker in 0..cores.min(MOST_WORKERS) {
            let (sender, next) = (sender.clone(), &next);
            let turn = &turns[worker % LARGE_SEARCHES];
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(level) = levels.get(index) else {
                        break;
                    };
                    let line = solve(level, turn);
                    sender.send((index + 1, line)).expect("main is listening");
                }
            });
        }
        // The channel ends when every sender is gone, and this one is ours.
        drop(sender);
        print_in_order(receiver);
    });
}

fn print_in_order(receiver: mpsc::Receiver<(usize, String)>) {
    let mut early = HashMap::new();
    let mut due = 1;
    for (number, line) in receiver {
        early.insert(number, line);
        while let Some(line) = early.remove(&due) {
            kit::print(&format!("{due} {line}\n"));
            due += 1;
        }
    }
}
