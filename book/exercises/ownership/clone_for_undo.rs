//! `slide_first` moves the first block one column to the right. It returns the columns as they
//! were before the slide and as they are after it, so that the player can undo the move.
//!
//! It does not compile. Fix it.

struct Slide {
    before: Vec<i32>,
    after: Vec<i32>,
}

fn slide_first(mut cols: Vec<i32>) -> Slide {
    let before = cols;
    cols[0] += 1;
    Slide {
        before,
        after: cols,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_columns_are_kept() {
        assert_eq!(slide_first(vec![2, 5]).before, [2, 5]);
        assert_eq!(slide_first(vec![0]).before, [0]);
    }

    #[test]
    fn the_first_block_slides() {
        assert_eq!(slide_first(vec![2, 5]).after, [3, 5]);
        assert_eq!(slide_first(vec![0]).after, [1]);
    }
}
