//! `let_go` should return the block that the hand holds, if there is one, and leave the hand empty.
//! It does not compile.
//!
//! Fix it without `clone`. An `Option` has a method, `take`, that returns its old value and leaves
//! `None` in its place.

#[derive(Debug, PartialEq)]
struct Block {
    length: i32,
}

struct Hand {
    held: Option<Block>,
}

impl Hand {
    fn let_go(&mut self) -> Option<Block> {
        self.held.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_gives_up_its_block_only_once() {
        let mut hand = Hand {
            held: Some(Block { length: 3 }),
        };
        assert_eq!(hand.let_go(), Some(Block { length: 3 }));
        assert_eq!(hand.held, None);
        assert_eq!(hand.let_go(), None);
    }
}
