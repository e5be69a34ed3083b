//! Write `count_kinds`, which counts how often each kind of piece was dealt. Then write
//! `cols_by_row`, which takes crates as `(row, col)` and lists the columns for each row, in the
//! order given.
//!
//! Use `entry`, and do not use `insert`. You may use `or_insert` and `or_default`.

use std::collections::HashMap;

fn count_kinds(dealt: &[char]) -> HashMap<char, u32> {
    todo!()
}

fn cols_by_row(crates: &[(i32, i32)]) -> HashMap<i32, Vec<i32>> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_each_kind() {
        let counts = count_kinds(&['T', 'L', 'T', 'T']);
        assert_eq!(counts, HashMap::from([('T', 3), ('L', 1)]));
        assert!(count_kinds(&[]).is_empty());
    }

    #[test]
    fn it_groups_the_crates_by_row() {
        let rows = cols_by_row(&[(1, 4), (2, 0), (1, 3)]);
        assert_eq!(rows, HashMap::from([(1, vec![4, 3]), (2, vec![0])]));
        assert!(cols_by_row(&[]).is_empty());
    }
}
