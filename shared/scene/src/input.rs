//! All that a player can do, and the lines that say so.

use std::fmt;

/// A key that a game can ask about and a scene can press.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left, Right, Up, Down, Space, Enter, Escape,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
}

/// In the order of the enum.
#[rustfmt::skip]
const KEYS: [(Key, &str); 33] = {
    use Key::*;
    [
        (Left, "left"), (Right, "right"), (Up, "up"), (Down, "down"),
        (Space, "space"), (Enter, "enter"), (Escape, "escape"),
        (A, "a"), (B, "b"), (C, "c"), (D, "d"), (E, "e"), (F, "f"), (G, "g"), (H, "h"), (I, "i"),
        (J, "j"), (K, "k"), (L, "l"), (M, "m"), (N, "n"), (O, "o"), (P, "p"), (Q, "q"), (R, "r"),
        (S, "s"), (T, "t"), (U, "u"), (V, "v"), (W, "w"), (X, "x"), (Y, "y"), (Z, "z"),
    ]
};

impl Key {
    /// Every key.
    pub fn all() -> impl Iterator<Item = Key> {
        KEYS.iter().map(|key| key.0)
    }

    /// What a scene calls it, such as `left` or `z`.
    pub fn name(self) -> &'static str {
        KEYS[self as usize].1
    }

    /// The key with this name, in either case.
    pub fn from_name(name: &str) -> Option<Key> {
        Key::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

/// X and Y, in the game's own pixels.
pub type Point = [f32; 2];

/// One change of input. The mouse is finger 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    KeyDown(Key),
    KeyUp(Key),
    PointerDown(u32, Point),
    PointerMove(u32, Point),
    PointerUp(u32),
}

/// As a line of a scene, without its line end.
impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        use Event::*;
        match *self {
            KeyDown(key) => write!(out, "key_down {}", key.name()),
            KeyUp(key) => write!(out, "key_up {}", key.name()),
            PointerDown(_, [x, y]) => write!(out, "pointer_down {x} {y}"),
            PointerMove(_, [x, y]) => write!(out, "pointer_move {x} {y}"),
            PointerUp(_) => write!(out, "pointer_up"),
        }?;
        match *self {
            PointerDown(finger @ 1.., _)
            | PointerMove(finger @ 1.., _)
            | PointerUp(finger @ 1..) => {
                write!(out, " {finger}")
            }
            _ => Ok(()),
        }
    }
}

#[test]
fn every_key_is_found_by_its_own_name() {
    for (key, name) in KEYS {
        assert_eq!((key.name(), Key::from_name(name)), (name, Some(key)));
    }
}
