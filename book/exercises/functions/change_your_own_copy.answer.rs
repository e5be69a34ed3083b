//! `doubled` should return `points`, doubled once for each row that was cleared. It does not
//! compile.
//!
//! Fix it so that the function can change its own copy of `points`. The caller's variable must keep
//! its value.

fn doubled(mut points: u32, rows: u32) -> u32 {
    // `_` stands in place of a loop variable that we do not need.
    for _ in 0..rows {
        points *= 2;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_doubles_the_points() {
        assert_eq!(doubled(10, 0), 10);
        assert_eq!(doubled(10, 3), 80);
    }

    #[test]
    fn the_caller_keeps_its_value() {
        let points = 5;
        assert_eq!(doubled(points, 1), 10);
        assert_eq!(points, 5);
    }
}
