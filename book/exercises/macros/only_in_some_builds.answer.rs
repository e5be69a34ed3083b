//! Finish the macro `only_if!`, which does an action only if a setting is on. Replace the `todo!()`
//! with ordinary code, in which `$setting` and `$action` stand for the two arguments.
//!
//! A setting is not a `bool`, but `cfg!` turns it into one. For example, `cfg!(test)` is `true` if
//! the program was built for its tests, and `cfg!(debug_assertions)` is `false` in a release build.

macro_rules! only_if {
    ($setting:meta, $action:expr) => {
        if cfg!($setting) {
            $action;
        }
    };
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_action_happens_if_the_setting_is_on() {
        let mut lives = 3;
        only_if!(test, lives += 10);
        assert_eq!(lives, 13);
    }

    #[test]
    fn nothing_happens_if_the_setting_is_off() {
        let mut sounds = vec!["start"];
        only_if!(not(test), sounds.push("pop"));
        assert_eq!(sounds, ["start"]);
    }
}
