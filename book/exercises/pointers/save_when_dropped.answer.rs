//! When a `Game` is dropped, it must push its score on to the list `saved`.
//!
//! Implement `Drop` for `Game`.

use std::cell::RefCell;
use std::rc::Rc;

struct Game {
    score: u32,
    saved: Rc<RefCell<Vec<u32>>>,
}

impl Drop for Game {
    fn drop(&mut self) {
        self.saved.borrow_mut().push(self.score);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_saved_when_it_ends() {
        let saved = Rc::new(RefCell::new(Vec::new()));
        let new_game = |score| Game {
            score,
            saved: Rc::clone(&saved),
        };
        let long_game = new_game(90);
        {
            let _short_game = new_game(20);
        }
        assert_eq!(*saved.borrow(), [20]);
        drop(long_game);
        assert_eq!(*saved.borrow(), [20, 90]);
    }
}
