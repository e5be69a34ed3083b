//! Finish `check_size`. Read the width and then the height with `read_side`, and pass any error
//! on to the caller with `?`. Do not use `match`, `unwrap` or `expect`.
//!
//! A level of more than 100 squares gives the error `too big`. Any other level gives `Ok(())`,
//! which means success with no value.

fn read_side(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{text} is not a size"))
}

fn check_size(width: &str, height: &str) -> Result<(), String> {
    todo!()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_may_have_100_squares() {
        assert_eq!(check_size("10", "10"), Ok(()));
        assert_eq!(check_size("25", "4"), Ok(()));
        assert_eq!(check_size("10", "11"), Err(String::from("too big")));
    }

    #[test]
    fn the_first_error_is_passed_on() {
        assert_eq!(check_size("x", "y"), Err(String::from("x is not a size")));
        assert_eq!(check_size("5", "y"), Err(String::from("y is not a size")));
    }
}
