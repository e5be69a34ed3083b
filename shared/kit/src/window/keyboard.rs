//! Maps key codes to a game's keys and the window's commands, on any keyboard layout.
//!
//! A letter key goes by its label where that is Latin, and by its place otherwise. macroquad gives
//! only the label on X11, and only the place elsewhere.

use macroquad::input::KeyCode;
use scene::Key;

/// The letter rows of the Russian and Greek layouts, and under them what those places are called.
const LAYOUTS: [(&str, &str); 2] = [
    (
        "йцукенгшщзфывапролдячсмитьбю",
        "qwertyuiopasdfghjklzxcvbnm,.",
    ),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// A key that the window keeps for itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Help,
    Mute,
    Calm,
    State,
    Slow,
    Pause,
    /// Pauses, and plays one tick.
    OneTick,
    Back,
    Forward,
}

impl Command {
    /// The other commands are for the game's author. A page shows its own help to a player.
    pub fn is_for_players(self) -> bool {
        matches!(self, Command::Mute | Command::Calm)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Game(Key),
    Window(Command),
    Nothing,
}

/// What a key means, given the letter that it typed, if any.
pub(super) fn meaning(code: KeyCode, typed: Option<char>) -> Meaning {
    let typed = typed.and_then(|letter| letter.to_lowercase().next());
    let in_its_place = |(labels, places): (&str, &str)| {
        let mut pairs = labels.chars().zip(places.chars());
        pairs.find(|pair| Some(pair.0) == typed).map(|pair| pair.1)
    };
    let label = match (typed, code) {
        (Some('a'..='z'), _) => typed,
        // Where Shift and a digit give a slash, or the number pad a point, it is no command.
        (Some(',' | '.' | '/'), KeyCode::KpDecimal | KeyCode::KpDivide) => None,
        (Some(',' | '.' | '/'), _) if by_code(code) == Meaning::Nothing => typed,
        (Some(','), KeyCode::M) => typed,
        (Some('0'..='9'), KeyCode::Unknown) => typed,
        (_, KeyCode::Unknown) => LAYOUTS.into_iter().find_map(in_its_place),
        _ => None,
    };
    match label {
        Some(',') => Meaning::Window(Command::Back),
        Some('.') => Meaning::Window(Command::Forward),
        Some('/') => Meaning::Window(Command::Pause),
        Some(letter) => Key::from_letter(letter).map_or(Meaning::Nothing, Meaning::Game),
        None => by_code(code),
    }
}

fn by_code(code: KeyCode) -> Meaning {
    Meaning::Window(match code {
        KeyCode::F1 => Command::Help,
        KeyCode::F2 => Command::Mute,
        KeyCode::F3 => Command::Calm,
        KeyCode::F4 => Command::State,
        KeyCode::F6 => Command::Slow,
        KeyCode::F7 | KeyCode::Slash => Command::Pause,
        KeyCode::F8 => Command::OneTick,
        KeyCode::Comma => Command::Back,
        KeyCode::Period => Command::Forward,
        KeyCode::LeftShift | KeyCode::RightShift => return Meaning::Game(Key::Shift),
        // The rest have our names, after any `Key` or `Kp`: `Left`, `A`, `Key1`, `KpEnter`.
        _ => {
            let name = format!("{code:?}");
            let name = name.trim_start_matches("Key").trim_start_matches("Kp");
            return Key::from_name(name).map_or(Meaning::Nothing, Meaning::Game);
        }
    })
}

#[test]
fn a_latin_label_counts_and_otherwise_the_place() {
    use Meaning::*;
    for (code, typed, wanted) in [
        (KeyCode::Left, None, Game(Key::Left)),
        (KeyCode::KpEnter, None, Game(Key::Enter)),
        (KeyCode::Kp7, Some('7'), Game(Key::Digit7)),
        // QWERTZ and AZERTY, on Windows and macOS.
        (KeyCode::Y, Some('Z'), Game(Key::Z)),
        (KeyCode::Key7, Some('/'), Game(Key::Digit7)),
        (KeyCode::Semicolon, Some('m'), Game(Key::M)),
        (KeyCode::M, Some(','), Window(Command::Back)),
        // Russian on those, and then Russian and Greek on X11.
        (KeyCode::Z, Some('я'), Game(Key::Z)),
        (KeyCode::Unknown, Some('Я'), Game(Key::Z)),
        (KeyCode::Unknown, Some('ρ'), Game(Key::R)),
        (KeyCode::KpDecimal, Some('.'), Nothing),
    ] {
        assert_eq!(meaning(code, typed), wanted, "{code:?} {typed:?}");
    }
}
