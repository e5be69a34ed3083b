//! `--solve`: every level of a file, shared among the processor's cores.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, mpsc};
use std::thread;

use levels::Level;

use crate::pack::Pack;
use crate::settings::*;
use crate::solve::{Outcome, solve};

pub fn solve_file(file: kit::File) {
    match Pack::read(&file.bytes) {
        Ok(pack) => solve_all(&pack.collection.levels),
        Err(error) => kit::fail(format!("{}: {error}", file.name)),
    }
}

fn solve_all(levels: &[Level]) {
    let cores = thread::available_parallelism().map_or(1, |count| count.get());
    let turns = [const { Mutex::new(()) }; LARGE_SEARCHES];
    let queue = Mutex::new(VecDeque::from_iter(0..levels.len()));
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for worker in 0..cores.min(MAX_WORKERS) {
            let sender = sender.clone();
            let queue = &queue;
            let turn = &turns[worker % LARGE_SEARCHES];
            scope.spawn(move || {
                while let Some(index) = take_next(queue) {
                    let message = (index + 1, solve(&levels[index], turn));
                    sender.send(message).expect("the main thread is receiving");
                }
            });
        }
        // The channel closes only when every sender is dropped, including this first one.
        drop(sender);
        print_in_order(receiver);
    });
}

fn take_next(queue: &Mutex<VecDeque<usize>>) -> Option<usize> {
    let mut guard = queue.lock().expect("no other worker panicked");
    guard.pop_front()
}

fn print_in_order(receiver: mpsc::Receiver<(usize, Outcome)>) {
    let mut waiting = HashMap::new();
    let mut next = 1;
    for (number, outcome) in receiver {
        waiting.insert(number, outcome);
        while let Some(outcome) = waiting.remove(&next) {
            kit::print(&format!("{next} {outcome}\n"));
            next += 1;
        }
    }
}
