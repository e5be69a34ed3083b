//! `advance` returns the row that is waiting in `next_row`, and leaves `new_row` waiting there.
//! It does not compile. Fix it without using `clone`.
//!
//! `std::mem::replace(place, value)` takes a mutable reference and a new value. It puts the new
//! value in that place, and returns the old value.

struct Game {
    next_row: Vec<i32>,
}

impl Game {
    fn advance(&mut self, new_row: Vec<i32>) -> Vec<i32> {
        let old_row = self.next_row;
        self.next_row = new_row;
        old_row
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_waits_for_one_turn() {
        let next_row = vec![3, 1];
        let mut game = Game { next_row };
        assert_eq!(game.advance(vec![2, 2]), [3, 1]);
        assert_eq!(game.advance(vec![4]), [2, 2]);
        assert_eq!(game.next_row, [4]);
    }
}
