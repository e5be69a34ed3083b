//! `parse` reads a number from text, and returns a `Result`. Remove both uses of `unwrap`.
//!
//! If the player types something that is not a number, `typed_width` must return `USUAL_WIDTH`.
//! A bad built-in level is our own bug, so `built_in_width` must still panic, but with the message
//! `a built-in width should be a number`. `expect("…")` is an `unwrap` that has a message.

const USUAL_WIDTH: u32 = 10;

fn typed_width(text: &str) -> u32 {
    text.parse().unwrap_or(USUAL_WIDTH)
}

fn built_in_width(text: &str) -> u32 {
    text.parse().expect("a built-in width should be a number")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_read_a_number() {
        assert_eq!(typed_width("7"), 7);
        assert_eq!(built_in_width("12"), 12);
    }

    #[test]
    fn a_typing_mistake_gives_the_usual_width() {
        assert_eq!(typed_width("wide"), 10);
        assert_eq!(typed_width(""), 10);
    }

    #[test]
    #[should_panic(expected = "a built-in width should be a number")]
    fn a_bad_built_in_level_says_what_is_wrong() {
        built_in_width("l2");
    }
}
