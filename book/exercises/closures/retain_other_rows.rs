//! Write `clear_row`, which removes every block in the row `full_row`, and keeps the other
//! blocks in their order.
//!
//! Use `retain`, with no `for`, `while` or `loop`.

struct Block {
    row: i32,
}

fn clear_row(blocks: &mut Vec<Block>, full_row: i32) {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_full_row_is_removed() {
        let mut blocks = vec![Block { row: 9 }, Block { row: 9 }, Block { row: 7 }];
        clear_row(&mut blocks, 8);
        assert_eq!(blocks.len(), 3);

        clear_row(&mut blocks, 9);
        assert_eq!(blocks.len(), 1);
        assert_eq!(blocks[0].row, 7);
    }
}
