//! `space_around` adds the empty squares on the left of a block to those on its right. It does
//! not compile, because the first call takes the block away.
//!
//! Change the two small functions so that they only borrow the block. Do not use `Clone` or
//! `Copy`.

const COLS: i32 = 8;

struct Block {
    col: i32,
    length: i32,
}

fn space_on_left(block: Block) -> i32 {
    block.col
}

fn space_on_right(block: Block) -> i32 {
    COLS - block.col - block.length
}

fn space_around(block: Block) -> i32 {
    let left = space_on_left(block);
    let right = space_on_right(block);
    left + right
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_adds_the_space_on_both_sides() {
        assert_eq!(space_around(Block { col: 2, length: 3 }), 5);
        assert_eq!(space_around(Block { col: 0, length: 1 }), 7);
    }
}
