//! `points_for` is right. Write tests for it that pass. Change only the tests, and add as many as
//! you like.
//!
//! The course then tries three bugs, and a test must fail for each. With the first bug, two or
//! three rows score the same as one row. With the second, four rows do not score double. With the
//! third, the level makes no difference.

/// Each row scores 100. Four rows at once score double. The points are multiplied by the level.
fn points_for(rows: u32, level: u32) -> u32 {
    let points = rows * 100 * level;
    if rows == 4 { points * 2 } else { points }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_scores_100() {
        todo!()
    }
}
