//! `drop_two_rows` must move the caller's block down two rows. It does not compile.
//!
//! Fix it. The test shows how the function is called.

struct Block {
    row: i32,
}

fn drop_one_row(block: &mut Block) {
    block.row += 1;
}

fn drop_two_rows(block: &Block) {
    for _ in 0..2 {
        drop_one_row(block);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_block_falls_two_rows_each_time() {
        let mut block = Block { row: 3 };
        drop_two_rows(&mut block);
        assert_eq!(block.row, 5);
        drop_two_rows(&mut block);
        assert_eq!(block.row, 7);
    }
}
