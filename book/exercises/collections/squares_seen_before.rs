//! `path` lists the squares that the player has walked on, each as a row and a column.
//!
//! Write `first_revisit`, which returns the first square that the player steps on for a second
//! time, or `None` if there is no such square. Use a `HashSet`.

use std::collections::HashSet;

fn first_revisit(path: &[(i32, i32)]) -> Option<(i32, i32)> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_where_the_player_turns_back() {
        let path = [(0, 0), (0, 1), (0, 2), (0, 1), (0, 0)];
        assert_eq!(first_revisit(&path), Some((0, 1)));
        assert_eq!(first_revisit(&[(3, 3), (4, 3), (3, 3)]), Some((3, 3)));
    }

    #[test]
    fn a_straight_path_has_no_revisit() {
        assert_eq!(first_revisit(&[(0, 0), (1, 0), (2, 0)]), None);
    }
}
