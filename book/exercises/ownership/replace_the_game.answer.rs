//! `restart` should replace the whole game with a new game at the same level. It does not
//! compile.
//!
//! Fix it, and still use `Game::new` to make the new game.

struct Game {
    level: u32,
    score: u32,
}

impl Game {
    fn new(level: u32) -> Game {
        Game { level, score: 0 }
    }

    fn restart(&mut self) {
        *self = Game::new(self.level);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_level_is_kept() {
        for level in [1, 4] {
            let mut game = Game::new(level);
            game.score = 250;
            game.restart();
            assert_eq!(game.level, level);
            assert_eq!(game.score, 0);
        }
    }
}
