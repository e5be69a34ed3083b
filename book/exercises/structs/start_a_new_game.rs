//! Deriving `Default` gives a type the function `default()`, which makes a value with every number
//! 0 and every `bool` false. Inside an `impl`, `Self` is another name for the type.
//!
//! Derive `Default` for `Game`. Then fill in `restart`, using `Self`. It resets every field except
//! `best`. Assigning to `*self` replaces the whole game.

#[derive(Debug)]
struct Game {
    score: u32,
    best: u32,
    is_over: bool,
}

impl Game {
    fn restart(&mut self) {
        todo!()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_default_game_has_not_begun() {
        let game = Game::default();
        assert_eq!((game.score, game.best, game.is_over), (0, 0, false));
    }

    #[test]
    fn restart_keeps_only_the_best_score() {
        for best in [90, 250] {
            let mut game = Game {
                score: 40,
                best,
                is_over: true,
            };
            game.restart();
            assert_eq!((game.score, game.best, game.is_over), (0, best, false));
        }
    }
}
