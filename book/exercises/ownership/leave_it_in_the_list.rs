//! `crates_in` returns the number of crates in one of the levels. It does not compile.
//!
//! Fix it without using `clone`. The level must stay in the list.

struct Level {
    crates_on_goals: Vec<i32>,
    other_crates: Vec<i32>,
}

struct Game {
    levels: Vec<Level>,
}

fn crates_in(game: &Game, index: usize) -> usize {
    let level = game.levels[index];
    level.crates_on_goals.len() + level.other_crates.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_both_kinds_of_crate() {
        let levels = vec![
            Level {
                crates_on_goals: vec![],
                other_crates: vec![4],
            },
            Level {
                crates_on_goals: vec![2],
                other_crates: vec![5, 7],
            },
        ];
        let game = Game { levels };
        assert_eq!(crates_in(&game, 0), 1);
        assert_eq!(crates_in(&game, 1), 3);
    }
}
