//! Keys and input events, and how each is written in a scene.

use std::fmt;

/// A key that a game can ask about and a scene can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Escape,
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    Q,
    R,
    S,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,
    Digit0,
    Digit1,
    Digit2,
    Digit3,
    Digit4,
    Digit5,
    Digit6,
    Digit7,
    Digit8,
    Digit9,
    Tab,
    Backspace,
    Shift,
}

/// In the order of the enum.
const KEYS: [(Key, &str); 46] = {
    use Key::*;
    [
        (Left, "left"),
        (Right, "right"),
        (Up, "up"),
        (Down, "down"),
        (Space, "space"),
        (Enter, "enter"),
        (Escape, "escape"),
        (A, "a"),
        (B, "b"),
        (C, "c"),
        (D, "d"),
        (E, "e"),
        (F, "f"),
        (G, "g"),
        (H, "h"),
        (I, "i"),
        (J, "j"),
        (K, "k"),
        (L, "l"),
        (M, "m"),
        (N, "n"),
        (O, "o"),
        (P, "p"),
        (Q, "q"),
        (R, "r"),
        (S, "s"),
        (T, "t"),
        (U, "u"),
        (V, "v"),
        (W, "w"),
        (X, "x"),
        (Y, "y"),
        (Z, "z"),
        (Digit0, "0"),
        (Digit1, "1"),
        (Digit2, "2"),
        (Digit3, "3"),
        (Digit4, "4"),
        (Digit5, "5"),
        (Digit6, "6"),
        (Digit7, "7"),
        (Digit8, "8"),
        (Digit9, "9"),
        (Tab, "tab"),
        (Backspace, "backspace"),
        (Shift, "shift"),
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

    /// The key with this letter or digit on it.
    pub fn from_letter(letter: char) -> Option<Key> {
        Key::from_name(letter.encode_utf8(&mut [0; 4]))
    }

    /// The letter or digit that it types.
    pub fn letter(self, with_shift: bool) -> Option<char> {
        let letter: char = self.name().parse().ok()?;
        Some(if with_shift {
            letter.to_ascii_uppercase()
        } else {
            letter
        })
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
    /// The system has taken the finger or the mouse away, as it does for a phone call.
    PointerCancel(u32),
    /// The mouse has moved, with no button down.
    Hover(Point),
    RightClick(Point),
    /// Notches, up or (below zero) down.
    Wheel(i32),
    /// A letter that no `KeyDown` accounts for, such as `é`.
    Typed(char),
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
            PointerCancel(_) => write!(out, "pointer_cancel"),
            Hover([x, y]) => write!(out, "pointer_over {x} {y}"),
            RightClick([x, y]) => write!(out, "pointer_right {x} {y}"),
            Wheel(notches) => write!(out, "pointer_wheel {notches}"),
            Typed(letter) => write!(out, "key_letter {letter}"),
        }?;
        match *self {
            PointerDown(finger @ 1.., _)
            | PointerMove(finger @ 1.., _)
            | PointerUp(finger @ 1..)
            | PointerCancel(finger @ 1..) => {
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
