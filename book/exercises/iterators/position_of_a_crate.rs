//! Write `crate_at`, which returns the index of the first crate at the given row and column, or
//! `None` if there is no crate there.
//!
//! Use `position`, with no `for`, `while` or `loop`.
//!
//! `crate` is a keyword in Rust, so you cannot use it as the name of a variable.

struct Square {
    row: i32,
    col: i32,
}

fn crate_at(crates: &[Square], row: i32, col: i32) -> Option<usize> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_and_the_column_must_both_match() {
        let crates = [Square { row: 1, col: 4 }, Square { row: 1, col: 2 }];
        assert_eq!(crate_at(&crates, 1, 4), Some(0));
        assert_eq!(crate_at(&crates, 1, 2), Some(1));
        assert_eq!(crate_at(&crates, 3, 2), None);
    }
}
