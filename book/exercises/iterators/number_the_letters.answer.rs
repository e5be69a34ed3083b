//! A row of a piece is written as text, such as ".##.", where '#' is a block. Write
//! `block_cols`, which lists the columns that hold a block. The first column is 0.
//!
//! `text.chars()` gives the letters of a text one by one. Use `enumerate` to number them.

fn block_cols(row: &str) -> Vec<usize> {
    let mut cols = Vec::new();
    for (col, letter) in row.chars().enumerate() {
        if letter == '#' {
            cols.push(col);
        }
    }
    cols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_lists_the_columns_of_the_blocks() {
        assert_eq!(block_cols(".##."), [1, 2]);
        assert_eq!(block_cols("#..#"), [0, 3]);
        assert!(block_cols("....").is_empty());
    }
}
