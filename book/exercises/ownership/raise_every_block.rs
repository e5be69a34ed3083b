//! `raise_all` moves every block up one row, which subtracts 1 from its `row`. It does not
//! compile.
//!
//! Fix it, and keep the `for` loop.

struct Block {
    row: i32,
}

struct Board {
    blocks: Vec<Block>,
}

fn raise_all(board: &mut Board) {
    for block in &board.blocks {
        block.row -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_rises() {
        let blocks = vec![Block { row: 9 }, Block { row: 4 }];
        let mut board = Board { blocks };
        raise_all(&mut board);
        assert_eq!(board.blocks[0].row, 8);
        assert_eq!(board.blocks[1].row, 3);
    }
}
