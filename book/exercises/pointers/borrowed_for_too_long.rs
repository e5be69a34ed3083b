//! `play` adds a sound to the list, unless the sound is there already. The list is in a
//! `RefCell`, so that `play` can change it through `&self`.
//!
//! It compiles, but it panics. Find the bug, and fix it.

use std::cell::RefCell;

struct Speaker {
    played: RefCell<Vec<String>>,
}

impl Speaker {
    fn play(&self, sound: String) {
        let played = self.played.borrow();
        if !played.contains(&sound) {
            self.played.borrow_mut().push(sound);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_is_listed_once() {
        let played = RefCell::new(Vec::new());
        let speaker = Speaker { played };
        for sound in ["pop", "drop", "pop"] {
            speaker.play(String::from(sound));
        }
        assert_eq!(*speaker.played.borrow(), ["pop", "drop"]);
    }
}
