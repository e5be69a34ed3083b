//! `level_named` finds a level by its name. The test drops the name that the player typed, and
//! then uses the level. That is safe, but it does not compile.
//!
//! Fix the first line of `level_named`.

struct Level {
    name: String,
    crates: u32,
}

fn level_named<'a>(levels: &'a [Level], name: &str) -> Option<&'a Level> {
    levels.iter().find(|level| level.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_lasts_longer_than_the_typed_name() {
        let levels = [Level {
            name: String::from("Cellar"),
            crates: 4,
        }];
        let found = {
            let typed = String::from("Cellar");
            level_named(&levels, &typed)
        };
        assert_eq!(found.unwrap().crates, 4);
        assert!(level_named(&levels, "Attic").is_none());
    }
}
