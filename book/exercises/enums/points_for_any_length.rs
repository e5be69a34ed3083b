//! A block of length 1 scores 5, a block of length 2 scores 15, and a block of length 3 scores 40.
//! A block of any other length scores 100.
//!
//! The `match` does not compile, because some arms are missing. Add them, without using `if`.

fn points_for(length: i32) -> i32 {
    match length {
        1 => 5,
        2 => 15,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_blocks_have_their_own_scores() {
        assert_eq!(points_for(1), 5);
        assert_eq!(points_for(2), 15);
        assert_eq!(points_for(3), 40);
    }

    #[test]
    fn any_other_block_scores_100() {
        assert_eq!(points_for(4), 100);
        assert_eq!(points_for(9), 100);
    }
}
