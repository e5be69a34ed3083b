//! [`Actions`], the actions of one line, which are made only as they are needed.

use crate::{Action, Event, Key};

/// A letter's key is down for one tick, and up for one.
const TICKS_A_LETTER: u32 = 2;

/// The actions of one line. A `type` line may have millions, so it is kept as its letters.
#[derive(Default)]
pub struct Actions {
    ready: std::vec::IntoIter<Action>,
    letters: String,
    /// How many bytes of `letters` have been made into actions.
    offset: usize,
}

impl Actions {
    pub(crate) fn typing(letters: &str) -> Actions {
        Actions {
            letters: letters.to_string(),
            ..Actions::default()
        }
    }

    /// How much game time is still to come.
    pub fn ticks(&self) -> u32 {
        let letters = self.letters[self.offset..].chars().count() as u32;
        let mut total = TICKS_A_LETTER.saturating_mul(letters);
        for action in self.ready.as_slice() {
            if let Action::Ticks(ticks) = action {
                total += ticks;
            }
        }
        total
    }
}

impl From<Vec<Action>> for Actions {
    fn from(actions: Vec<Action>) -> Actions {
        Actions {
            ready: actions.into_iter(),
            ..Actions::default()
        }
    }
}

impl Iterator for Actions {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        if self.ready.len() == 0 {
            let letter = self.letters[self.offset..].chars().next()?;
            self.offset += letter.len_utf8();
            self.ready = type_letter(letter).into_iter();
        }
        self.ready.next()
    }
}

/// A press of the letter's key, if it has one, and the letter itself where that is not enough.
fn type_letter(letter: char) -> Vec<Action> {
    let key = match letter {
        ' ' => Some(Key::Space),
        _ => Key::from_letter(letter),
    };
    let is_plain = letter.is_whitespace() || key.and_then(|key| key.letter(false)) == Some(letter);
    let mut actions = Vec::new();
    if let Some(key) = key {
        actions.push(Action::Send(Event::KeyDown(key)));
    }
    if !is_plain {
        actions.push(Action::Send(Event::Typed(letter)));
    }
    actions.push(Action::Ticks(1));
    if let Some(key) = key {
        actions.push(Action::Send(Event::KeyUp(key)));
    }
    actions.push(Action::Ticks(1));
    actions
}

#[test]
fn letters_become_actions_one_at_a_time() {
    let mut actions = Actions::typing(&"aé ".repeat(1_000_000));
    assert_eq!(actions.ticks(), 6_000_000);
    let first: String = actions.by_ref().take(11).map(|it| it.to_string()).collect();
    assert_eq!(
        first,
        "key_down a\nticks 1\nkey_up a\nticks 1\nkey_letter é\nticks 1\nticks 1\n\
         key_down space\nticks 1\nkey_up space\nticks 1\n"
    );
    assert_eq!((actions.ready.len(), actions.ticks()), (0, 5_999_994));
}
