//! `lose_life` is right. Write tests for it that pass. Change only the tests. One of them will
//! need `#[should_panic]`.
//!
//! The course then tries three bugs, and a test must fail for each. With the first bug, no life is
//! lost. With the second, `lose_life(0)` does not panic. With the third, it panics with a different
//! message.

/// Returns the number of lives that remain. It panics if the game is over already.
fn lose_life(lives: u32) -> u32 {
    assert!(lives > 0, "no lives left");
    lives - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_life_is_lost() {
        assert_eq!(lose_life(3), 2);
        assert_eq!(lose_life(1), 0);
    }

    #[test]
    #[should_panic(expected = "no lives left")]
    fn it_panics_with_no_lives() {
        lose_life(0);
    }
}
