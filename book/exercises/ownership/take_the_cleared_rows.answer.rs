//! Write `take_cleared`. It returns the rows that have been cleared since the last call, and
//! leaves the game's list empty. Use `std::mem::take`, and do not use `clone`.
//!
//! `std::mem::take(place)` takes a mutable reference, and returns the value from that place. It
//! leaves the type's default value there, which for a `Vec` is an empty list.

struct Game {
    cleared: Vec<i32>,
}

impl Game {
    fn take_cleared(&mut self) -> Vec<i32> {
        std::mem::take(&mut self.cleared)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_returned_only_once() {
        let cleared = vec![8, 9];
        let mut game = Game { cleared };
        assert_eq!(game.take_cleared(), [8, 9]);
        assert!(game.cleared.is_empty());

        game.cleared.push(5);
        assert_eq!(game.take_cleared(), [5]);
    }
}
