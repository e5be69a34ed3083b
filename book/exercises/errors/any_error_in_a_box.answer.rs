//! `choose_level` can fail in two ways, so it returns a `Box<dyn Error>`. It does not compile,
//! because `Locked` is not yet an error.
//!
//! Implement `fmt::Display` and `Error` for `Locked`. Its text is like `level 7 is locked`.

use std::error::Error;
use std::fmt;

#[derive(Debug)]
struct Locked {
    level: u32,
}

impl fmt::Display for Locked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "level {} is locked", self.level)
    }
}

impl Error for Locked {}

fn choose_level(typed: &str, highest_open: u32) -> Result<u32, Box<dyn Error>> {
    let level = typed.parse()?;
    if level > highest_open {
        return Err(Box::new(Locked { level }));
    }
    Ok(level)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_chooses_a_level() {
        assert_eq!(choose_level("3", 3).unwrap(), 3);
        assert!(choose_level("three", 3).is_err());
    }

    #[test]
    fn a_locked_level_says_so() {
        let message = |typed| choose_level(typed, 3).unwrap_err().to_string();
        assert_eq!(message("4"), "level 4 is locked");
        assert_eq!(message("7"), "level 7 is locked");
    }
}
