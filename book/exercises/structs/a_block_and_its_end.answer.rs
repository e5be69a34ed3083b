//! Fill in the two functions of `Block`. `new` makes a block from its first column and its length.
//!
//! `last_col` is a method, so it reads the block's fields through `self`. It returns the last
//! column that the block covers: a block at column 2 with length 3 covers columns 2, 3 and 4.

struct Block {
    col: i32,
    length: i32,
}

impl Block {
    fn new(col: i32, length: i32) -> Block {
        Block { col, length }
    }

    fn last_col(&self) -> i32 {
        self.col + self.length - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_fills_in_the_fields() {
        let block = Block::new(2, 3);
        assert_eq!(block.col, 2);
        assert_eq!(block.length, 3);
    }

    #[test]
    fn a_block_knows_its_last_column() {
        assert_eq!(Block::new(2, 3).last_col(), 4);
        assert_eq!(Block::new(7, 1).last_col(), 7);
    }
}
