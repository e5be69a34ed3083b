//! `bonuses` returns a list that holds an `Extra` and then a `Double`. It does not compile,
//! because they are different types.
//!
//! Use `Box` and `dyn`, so that the list can hold any type that implements `Bonus`.

trait Bonus {
    fn apply(&self, score: u32) -> u32;
}

struct Extra {
    points: u32,
}

impl Bonus for Extra {
    fn apply(&self, score: u32) -> u32 {
        score + self.points
    }
}

struct Double;

impl Bonus for Double {
    fn apply(&self, score: u32) -> u32 {
        score * 2
    }
}

fn bonuses(points: u32) -> Vec<Extra> {
    vec![Extra { points }, Double]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bonus_uses_its_own_method() {
        let scores: Vec<u32> = bonuses(5).iter().map(|it| it.apply(100)).collect();
        assert_eq!(scores, [105, 200]);
        assert_eq!(bonuses(1)[0].apply(7), 8);
    }
}
