//! `shifted` returns a new list, in which every column is one further to the right. It does not
//! compile.
//!
//! Fix it. You may change the type of its result.

fn shifted(cols: &[i32]) -> &[i32] {
    // `Vec::new()` makes an empty list.
    let mut new_cols = Vec::new();
    for col in cols {
        new_cols.push(col + 1);
    }
    &new_cols
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_moves_right() {
        assert_eq!(shifted(&[0, 3, 5]), [1, 4, 6]);
        assert_eq!(shifted(&[2]), [3]);
    }
}
