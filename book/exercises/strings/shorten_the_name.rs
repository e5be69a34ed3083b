//! The table of best scores shows the first three characters of each name, or the whole name if it
//! is shorter. `short_name` works for `Robin`, but it panics or is wrong for some other names.
//!
//! Fix it. A range in a `&str` counts bytes, and a character such as `ë` takes more than one byte.
//! `chars()` gives whole characters, and `push` adds a character to a `String`.

const LENGTH: usize = 3;

fn short_name(name: &str) -> String {
    name[..LENGTH].to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_to_three_characters() {
        assert_eq!(short_name("Robin"), "Rob");
        assert_eq!(short_name("Al"), "Al");
    }

    #[test]
    fn a_character_can_take_several_bytes() {
        assert_eq!(short_name("Zoë"), "Zoë");
        assert_eq!(short_name("Łukasz"), "Łuk");
    }
}
