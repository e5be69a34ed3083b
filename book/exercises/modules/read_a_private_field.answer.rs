//! `Lives::new` makes sure that a player never has more than 5 lives. The field `left` is private,
//! so code outside the module cannot break that rule. But the tests need to read the number.
//!
//! Keep the field private. Add a method called `left`, which the tests can call, and which returns
//! the number of lives.

mod player {
    const MOST_LIVES: u32 = 5;

    pub struct Lives {
        left: u32,
    }

    impl Lives {
        pub fn new(wanted: u32) -> Lives {
            // `min` gives the smaller of two numbers.
            let left = wanted.min(MOST_LIVES);
            Lives { left }
        }

        pub fn left(&self) -> u32 {
            self.left
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_has_five_lives_at_most() {
        for (wanted, left) in [(3, 3), (5, 5), (99, 5)] {
            assert_eq!(player::Lives::new(wanted).left(), left);
        }
    }
}
