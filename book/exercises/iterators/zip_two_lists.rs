//! `before` and `after` hold the columns of the same blocks, before and after a move. Write
//! `shifts`, which lists how far each block has moved to the right. A move to the left is
//! negative.
//!
//! Use `zip` and `map`, with no `for`, `while` or `loop`.

fn shifts(before: &[i32], after: &[i32]) -> Vec<i32> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_block_has_its_own_shift() {
        assert_eq!(shifts(&[0, 3, 6], &[2, 3, 5]), [2, 0, -1]);
        assert_eq!(shifts(&[7], &[1]), [-6]);
    }
}
