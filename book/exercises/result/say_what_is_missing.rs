//! Finish `distance`, which counts the steps from the player, `@`, to the crate, `$`. Use `ok_or`
//! to report which one is missing. If both are missing, report the player.
//!
//! `row.find('@')` gives the place of that character, as an `Option<usize>`.
//! `a.abs_diff(b)` is the difference between two numbers, and is never negative.
//!
//! `crate` is a keyword in Rust, so you cannot use it as the name of a variable.

#[derive(Debug, PartialEq)]
enum Missing {
    Player,
    Crate,
}

fn distance(row: &str) -> Result<usize, Missing> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_counts_in_either_direction() {
        assert_eq!(distance("#@  $#"), Ok(3));
        assert_eq!(distance("#$@#"), Ok(1));
    }

    #[test]
    fn it_says_what_is_missing() {
        assert_eq!(distance("# $#"), Err(Missing::Player));
        assert_eq!(distance("#@ #"), Err(Missing::Crate));
        assert_eq!(distance("#  #"), Err(Missing::Player));
    }
}
