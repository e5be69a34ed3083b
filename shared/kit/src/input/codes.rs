//! Which of macroquad's keys are a game's.

use macroquad::input::KeyCode;
use scene::Key;

pub(crate) fn key_for(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::KpEnter => Some(Key::Enter),
        // The rest have the same names in both.
        _ => Key::from_name(&format!("{code:?}")),
    }
}

#[test]
fn keys_are_found_by_their_codes() {
    let codes = [KeyCode::Left, KeyCode::KpEnter, KeyCode::Z, KeyCode::F1];
    let keys = [Some(Key::Left), Some(Key::Enter), Some(Key::Z), None];
    assert_eq!(codes.map(key_for), keys);
}
