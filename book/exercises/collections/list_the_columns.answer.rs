//! Write `cols_covered`, which lists the columns that a block covers, from left to right. A
//! block at column 2 with a length of 3 covers columns 2, 3 and 4.
//!
//! `Vec::new()` makes an empty list, and `list.push(item)` adds an item to its end. A list can
//! change only if you make it with `let mut`.

fn cols_covered(col: i32, length: i32) -> Vec<i32> {
    let mut cols = Vec::new();
    for covered in col..col + length {
        cols.push(covered);
    }
    cols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_block_covers_several_columns() {
        assert_eq!(cols_covered(2, 3), vec![2, 3, 4]);
    }

    #[test]
    fn a_short_block_covers_one_column() {
        assert_eq!(cols_covered(7, 1), vec![7]);
    }
}
