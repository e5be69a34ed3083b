//! Give `LevelError` the variants that the tests use, and finish `check`.
//!
//! A level needs a player, and at least as many goals as crates. Check for the player first.
//! The variant `TooFewGoals` has a named field, `missing`, which is the number of extra goals that
//! the level needs. You declare that field between braces, as you do in a struct.

#[derive(Debug, PartialEq)]
enum LevelError {
    NoPlayer,
    TooFewGoals { missing: u32 },
}

fn check(has_player: bool, crates: u32, goals: u32) -> Result<(), LevelError> {
    if !has_player {
        return Err(LevelError::NoPlayer);
    }
    if goals < crates {
        let missing = crates - goals;
        return Err(LevelError::TooFewGoals { missing });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_good_level_passes() {
        assert_eq!(check(true, 2, 2), Ok(()));
        assert_eq!(check(true, 2, 3), Ok(()));
    }

    #[test]
    fn each_failure_has_its_own_variant() {
        assert_eq!(check(false, 2, 1), Err(LevelError::NoPlayer));
        for (crates, goals, missing) in [(3, 2, 1), (5, 1, 4)] {
            let error = LevelError::TooFewGoals { missing };
            assert_eq!(check(true, crates, goals), Err(error));
        }
    }
}
