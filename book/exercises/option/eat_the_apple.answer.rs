//! `apple` is `None` if a square is empty, or `Some(points)` if the square holds an apple. Moving
//! onto any square scores 1, and an apple adds its points to that. `score_after` does not compile.
//!
//! Fix it with `if let`, so that it adds an apple's points only when there is an apple.

fn score_after(score: u32, apple: Option<u32>) -> u32 {
    let mut total = score + 1;
    if let Some(points) = apple {
        total += points;
    }
    total
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_apple_adds_its_points() {
        assert_eq!(score_after(10, Some(5)), 16);
        assert_eq!(score_after(0, Some(20)), 21);
    }

    #[test]
    fn an_empty_square_scores_only_the_move() {
        assert_eq!(score_after(10, None), 11);
    }
}
