//! Fill in `status`, which returns a line such as `Level 3: 120 points`. Use `format!`.
//!
//! The game counts its levels from 0, but the player counts from 1. So the text shows `level + 1`.

fn status(level: u32, score: u32) -> String {
    format!("Level {}: {score} points", level + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_shows_the_level_and_the_score() {
        assert_eq!(status(2, 120), "Level 3: 120 points");
        assert_eq!(status(0, 0), "Level 1: 0 points");
    }
}
