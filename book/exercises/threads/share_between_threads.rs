//! `harvest` starts a thread for each basket, and each thread adds its apples to one total.
//! It does not compile, because `Rc` and `RefCell` cannot be shared between threads.
//!
//! Fix it with `Arc` and `Mutex`. Keep the threads that `spawn` starts.

use std::cell::RefCell;
use std::rc::Rc;
use std::thread;

fn harvest(baskets: Vec<u32>) -> u32 {
    let total = Rc::new(RefCell::new(0));
    let mut workers = Vec::new();
    for apples in baskets {
        let total = Rc::clone(&total);
        workers.push(thread::spawn(move || *total.borrow_mut() += apples));
    }
    for worker in workers {
        worker.join().unwrap();
    }
    *total.borrow()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_basket_is_counted() {
        assert_eq!(harvest(vec![3, 4, 5]), 12);
        assert_eq!(harvest(vec![2; 8]), 16);
        assert_eq!(harvest(vec![]), 0);
    }
}
