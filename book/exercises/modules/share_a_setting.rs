//! `mod settings { … }` is a module. It behaves like a file called `settings.rs`.
//!
//! `squares_on_board` is outside that module, and it does not compile. Fix it by changing only the
//! module.

mod settings {
    pub const COLS: i32 = 8;
    const ROWS: i32 = 10;
}

fn squares_on_board() -> i32 {
    settings::COLS * settings::ROWS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_settings_can_be_read_from_outside() {
        assert_eq!(squares_on_board(), 80);
        assert_eq!(settings::COLS, 8);
        assert_eq!(settings::ROWS, 10);
    }
}
