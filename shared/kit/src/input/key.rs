//! The keys that a game can use, and what scenes and macroquad call them.

use macroquad::input::KeyCode;

/// A key that a game can ask about and a scene can press.
#[rustfmt::skip]
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left, Right, Up, Down, Space, Enter, Escape,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
}

/// In the order of the enum.
#[rustfmt::skip]
const KEYS: [(Key, &str, KeyCode); 33] = [
    (Key::Left, "left", KeyCode::Left), (Key::Right, "right", KeyCode::Right),
    (Key::Up, "up", KeyCode::Up), (Key::Down, "down", KeyCode::Down),
    (Key::Space, "space", KeyCode::Space), (Key::Enter, "enter", KeyCode::Enter),
    (Key::Escape, "escape", KeyCode::Escape),
    (Key::A, "a", KeyCode::A), (Key::B, "b", KeyCode::B), (Key::C, "c", KeyCode::C),
    (Key::D, "d", KeyCode::D), (Key::E, "e", KeyCode::E), (Key::F, "f", KeyCode::F),
    (Key::G, "g", KeyCode::G), (Key::H, "h", KeyCode::H), (Key::I, "i", KeyCode::I),
    (Key::J, "j", KeyCode::J), (Key::K, "k", KeyCode::K), (Key::L, "l", KeyCode::L),
    (Key::M, "m", KeyCode::M), (Key::N, "n", KeyCode::N), (Key::O, "o", KeyCode::O),
    (Key::P, "p", KeyCode::P), (Key::Q, "q", KeyCode::Q), (Key::R, "r", KeyCode::R),
    (Key::S, "s", KeyCode::S), (Key::T, "t", KeyCode::T), (Key::U, "u", KeyCode::U),
    (Key::V, "v", KeyCode::V), (Key::W, "w", KeyCode::W), (Key::X, "x", KeyCode::X),
    (Key::Y, "y", KeyCode::Y), (Key::Z, "z", KeyCode::Z),
];

impl Key {
    pub(crate) fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        KEYS.iter().map(|key| key.1)
    }

    pub(crate) fn from_name(name: &str) -> Option<Key> {
        KEYS.iter()
            .find(|key| key.1.eq_ignore_ascii_case(name))
            .map(|key| key.0)
    }

    pub(crate) fn from_code(code: KeyCode) -> Option<Key> {
        match code {
            KeyCode::KpEnter => Some(Key::Enter),
            _ => KEYS.iter().find(|key| key.2 == code).map(|key| key.0),
        }
    }

    /// This key's place in a set of keys.
    pub(crate) fn bit(self) -> u64 {
        1 << self as u32
    }
}

#[test]
fn every_key_is_found_by_its_own_name() {
    for (key, name, _) in KEYS {
        assert_eq!((key.name(), Key::from_name(name)), (name, Some(key)));
    }
}
