//! The snake can eat any type that implements the trait `Food`. An `Apple` does, but `Cherries`
//! does not, so the test does not compile.
//!
//! Implement `Food` for `Cherries`. Each cherry is worth 3 points.

trait Food {
    fn points(&self) -> u32;
}

struct Apple {
    size: u32,
}

impl Food for Apple {
    fn points(&self) -> u32 {
        self.size * 10
    }
}

struct Cherries {
    count: u32,
}

fn eat(score: u32, food: impl Food) -> u32 {
    score + food.points()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_snake_eats_both_foods() {
        assert_eq!(eat(100, Apple { size: 2 }), 120);
        assert_eq!(eat(100, Cherries { count: 2 }), 106);
        assert_eq!(eat(0, Cherries { count: 5 }), 15);
    }
}
