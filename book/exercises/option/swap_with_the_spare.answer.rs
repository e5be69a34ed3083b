//! The player can keep one spare piece. Fill in `swap`, which stores `piece` as the spare, and
//! returns the piece to play now. That is the old spare, or `next` if there was no spare.
//!
//! Use `replace`. `option.replace(value)` puts `Some(value)` into an `Option`, and returns the
//! `Option` that was there before.

struct Player {
    /// A piece is named by a letter, such as 'T'.
    spare: Option<char>,
}

impl Player {
    fn swap(&mut self, piece: char, next: char) -> char {
        self.spare.replace(piece).unwrap_or(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_spare_the_next_piece_is_played() {
        let mut player = Player { spare: None };
        assert_eq!(player.swap('T', 'L'), 'L');
        assert_eq!(player.spare, Some('T'));
    }

    #[test]
    fn the_old_spare_is_played() {
        let mut player = Player { spare: Some('I') };
        assert_eq!(player.swap('S', 'O'), 'I');
        assert_eq!(player.spare, Some('S'));
    }
}
