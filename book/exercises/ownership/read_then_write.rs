//! `add_after_first` adds a block to the end of the list, in the column just after the first
//! block. It returns the column of the first block. The list is never empty.
//!
//! It does not compile. Fix it without using `clone`.

struct Block {
    col: i32,
    length: i32,
}

fn add_after_first(blocks: &mut Vec<Block>, length: i32) -> i32 {
    let first = &blocks[0];
    let col = first.col + first.length;
    blocks.push(Block { col, length });
    first.col
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_new_block_touches_the_first() {
        for col in [0, 2] {
            let mut blocks = vec![Block { col, length: 3 }];
            assert_eq!(add_after_first(&mut blocks, 1), col);
            assert_eq!(blocks[1].col, col + 3);
            assert_eq!(blocks[1].length, 1);
        }
    }
}
