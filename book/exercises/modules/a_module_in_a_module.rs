//! Write a module called `scoring` inside the module `rules`. Give it a function, `points_for`,
//! that takes a number of rows and returns `ROW_POINTS` for each row. Both numbers are `u32`
//! values.
//!
//! Keep `ROW_POINTS` private. A module can use the private names of the module around it. Reach the
//! constant with `super`, which in a path means "the module around this one".

mod rules {
    const ROW_POINTS: u32 = 25;

    // Write the module `scoring` here.
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_scores_the_same() {
        for (rows, points) in [(0, 0), (1, 25), (4, 100)] {
            assert_eq!(rules::scoring::points_for(rows), points);
        }
    }
}
