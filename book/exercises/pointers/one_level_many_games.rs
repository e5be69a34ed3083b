//! `start_games` gives every game its own copy of the level, which wastes memory.
//!
//! Fix it, so that all the games share one level. The tests use `Rc::strong_count`, which tells
//! how many owners a value has.

use std::rc::Rc;

struct Game {
    level: Rc<String>,
}

fn start_games(level: String, count: usize) -> Vec<Game> {
    let mut games = Vec::new();
    for _ in 0..count {
        let level = Rc::new(level.clone());
        games.push(Game { level });
    }
    games
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_share_one_level() {
        let mut games = start_games(String::from("#@$.#"), 3);
        assert_eq!(*games[2].level, "#@$.#");
        assert_eq!(Rc::strong_count(&games[0].level), 3);
        games.pop();
        assert_eq!(Rc::strong_count(&games[0].level), 2);
    }
}
