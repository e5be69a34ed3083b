//! A level's record is the fewest moves in which it has been solved, or `None` if it has never been
//! solved. `record_after` returns the record after a win, but it panics on the first win.
//!
//! The first win always sets the record. Fix the function without `unwrap`, and without `expect`,
//! which panics in the same way. If you wish, you can join an `if let` to another condition, as in
//! `if let Some(row) = full_row && row > 0`.

fn record_after(record: Option<u32>, moves: u32) -> u32 {
    let fewest = record.unwrap();
    if fewest < moves {
        return fewest;
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smaller_number_is_the_record() {
        assert_eq!(record_after(Some(30), 42), 30);
        assert_eq!(record_after(Some(30), 25), 25);
    }

    #[test]
    fn the_first_win_sets_the_record() {
        assert_eq!(record_after(None, 42), 42);
        assert_eq!(record_after(None, 7), 7);
    }
}
