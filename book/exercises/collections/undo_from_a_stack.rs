//! `history` lists a player's moves, oldest first. Each move is a number of columns: 2 means
//! two to the right, and -1 means one to the left.
//!
//! Write `undo_all`, which empties `history`. It returns the moves that lead back to the start:
//! the opposite of each move, newest first. Use `pop`.

fn undo_all(history: &mut Vec<i32>) -> Vec<i32> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_move_is_undone_first() {
        let mut history = vec![2, -1, 3];
        assert_eq!(undo_all(&mut history), [-3, 1, -2]);
        assert!(history.is_empty());
    }

    #[test]
    fn there_may_be_nothing_to_undo() {
        assert!(undo_all(&mut Vec::new()).is_empty());
    }
}
