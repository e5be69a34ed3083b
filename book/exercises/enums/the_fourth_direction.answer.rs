//! The player cannot walk down. Add the variant `Down` to `Direction`, and then fix the next error
//! that the compiler finds. Do not use the pattern `_`.
//!
//! `step` returns a pair of numbers: the change in the row, and the change in the column. Walking
//! down adds 1 to the row, and does not change the column.

enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    fn step(&self) -> (i32, i32) {
        match self {
            Direction::Left => (0, -1),
            Direction::Right => (0, 1),
            Direction::Up => (-1, 0),
            Direction::Down => (1, 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_direction_has_its_own_step() {
        assert_eq!(Direction::Left.step(), (0, -1));
        assert_eq!(Direction::Right.step(), (0, 1));
        assert_eq!(Direction::Up.step(), (-1, 0));
        assert_eq!(Direction::Down.step(), (1, 0));
    }
}
