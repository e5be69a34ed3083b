//! `banner` does not compile, because `{}` cannot show a `Clock`. Implement `fmt::Display` for it.
//!
//! A clock shows minutes and seconds, so 65 seconds is `1:05`. In a format string, `{seconds:02}`
//! shows a number with at least two digits. `%` gives the remainder of a division, as in Python.

use std::fmt;

struct Clock {
    seconds: u32,
}

fn banner(clock: Clock) -> String {
    format!("Solved in {clock}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shows_minutes_and_seconds() {
        assert_eq!(banner(Clock { seconds: 65 }), "Solved in 1:05");
        assert_eq!(banner(Clock { seconds: 40 }), "Solved in 0:40");
        assert_eq!(banner(Clock { seconds: 600 }), "Solved in 10:00");
    }
}
