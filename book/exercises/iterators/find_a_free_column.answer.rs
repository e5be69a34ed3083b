//! A piece tries several columns in order. Write `first_free`, which returns the first column
//! in `tries` that is not in `taken`. `list.contains(&item)` says whether a list has an item.
//!
//! Use `find`, with no `for`, `while` or `loop`. On a list, `find` gives an `Option<&i32>`. The
//! method `copied()` turns that into an `Option<i32>`.

fn first_free(tries: &[i32], taken: &[i32]) -> Option<i32> {
    tries.iter().find(|&&col| !taken.contains(&col)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_the_first_free_column() {
        assert_eq!(first_free(&[4, 3, 5], &[]), Some(4));
        assert_eq!(first_free(&[4, 3, 5], &[4]), Some(3));
    }

    #[test]
    fn every_column_may_be_taken() {
        assert_eq!(first_free(&[4, 3], &[3, 4]), None);
    }
}
