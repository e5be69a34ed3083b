//! Each `mod` here is a module, and behaves like a file of its own. The module `board` needs
//! `SQUARE` from the module `settings`, but it cannot find that name.
//!
//! Fix it by adding a `use` line. A path that starts with `crate::` starts at the top of this file.

mod settings {
    pub const SQUARE: i32 = 50;
}

mod board {
    pub fn width_of(cols: i32) -> i32 {
        cols * SQUARE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_width_comes_from_the_settings() {
        assert_eq!(board::width_of(1), settings::SQUARE);
        assert_eq!(board::width_of(8), 400);
    }
}
