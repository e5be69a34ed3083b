//! `starting_row` returns the saved row if there is one. Otherwise, it calls a closure to get a
//! row. The first test does not compile, because its closure gives away a list that it owns.
//!
//! Fix the first line of `starting_row`.

fn starting_row(saved: Option<Vec<i32>>, make_row: impl Fn() -> Vec<i32>) -> Vec<i32> {
    match saved {
        Some(row) => row,
        None => make_row(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_saved_row_the_closure_gives_one() {
        let spare_row = vec![3, 1, 4];
        assert_eq!(starting_row(None, || spare_row), [3, 1, 4]);
    }

    #[test]
    fn a_saved_row_is_used_first() {
        assert_eq!(starting_row(Some(vec![2, 2]), || vec![1]), [2, 2]);
    }
}
