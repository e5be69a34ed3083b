//! Two players are a team, and have one score between them. It starts at 0.
//!
//! Finish `team` and `eat`. When either player eats, both must see the points added to the score.

use std::cell::RefCell;
use std::rc::Rc;

struct Player {
    score: Rc<RefCell<u32>>,
}

impl Player {
    fn eat(&self, points: u32) {
        todo!()
    }
}

fn team() -> (Player, Player) {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_players_add_to_one_score() {
        let (red, blue) = team();
        red.eat(10);
        assert_eq!(*blue.score.borrow(), 10);
        blue.eat(5);
        assert_eq!(*red.score.borrow(), 15);
    }
}
