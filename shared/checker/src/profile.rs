//! All that the checker knows of a particular game, and when two values count as the same.

use scene::board::{self, Layout, Shape};
use scene::{BOARD, MESSAGE, SOUNDS, Shown};

/// The default is for a game that nobody has described: its own word is taken for its shape, and
/// every number must be exact.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub shape: Option<Shape>,
    /// The fields that a right answer may round differently, and by how much either way.
    pub tolerances: Vec<(String, f64)>,
    /// For each thing that a message may mean, the openings that can only mean that.
    pub messages: Vec<Vec<String>>,
}

impl Profile {
    pub fn new(shape: Shape, tolerances: &[(&str, f64)]) -> Profile {
        let tolerances = tolerances.iter().map(|&(name, by)| (name.to_owned(), by));
        Profile {
            shape: Some(shape),
            tolerances: tolerances.collect(),
            messages: Vec::new(),
        }
    }

    /// Adds the openings of one message.
    pub fn message(mut self, openings: &[&str]) -> Profile {
        let openings = openings.iter().map(|&opening| opening.to_owned());
        self.messages.push(openings.collect());
        self
    }

    /// Which of the game's messages this is, if its words say.
    fn meaning(&self, message: &str) -> Option<usize> {
        let words = |text: &str| {
            let words = text.split(|c: char| !c.is_alphabetic());
            Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase))
        };
        let opens = |opening: &String| words(message).starts_with(&words(opening));
        self.messages.iter().position(|all| all.iter().any(opens))
    }

    /// The expected fields that `actual` does not agree with.
    pub fn wrong_fields(&self, expected: &Shown, actual: &Shown) -> Vec<String> {
        let mut wrong = expected.names();
        wrong.retain(|name| !self.agrees(name, expected.get(name), actual.get(name)));
        wrong
    }

    /// An expected board as a game with this layout would print it.
    pub fn fill(&self, expected: &str, theirs: Option<Layout>) -> String {
        theirs.map_or(expected.to_owned(), |theirs| {
            let shape = self.shape.unwrap_or(theirs.shape);
            Layout { shape, ..theirs }.fill(expected)
        })
    }

    /// Whether a field's value is as good as the one expected. A board must be filled first.
    pub fn agrees(&self, name: &str, expected: &str, actual: &str) -> bool {
        let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
        let mut ours = words(expected);
        let mut theirs = words(actual);
        match name {
            BOARD => {
                // In a table, `1 16` is not `11 6`.
                let words = expected.split_whitespace();
                return board::rows(expected) == board::rows(actual)
                    && (!expected.contains(' ') || words.eq(actual.split_whitespace()));
            }
            MESSAGE => {
                let meanings = self.meaning(expected).zip(self.meaning(actual));
                return ours.is_empty() == theirs.is_empty()
                    && meanings.is_none_or(|(a, b)| a == b);
            }
            SOUNDS => {
                ours.sort();
                theirs.sort();
            }
            _ => {}
        }
        let tolerance = self.tolerances.iter().find(|pair| pair.0 == name);
        let number = |word: &str| word.replace(',', ".").parse::<f64>();
        let same = |(a, b): (&String, &String)| match (number(a), number(b)) {
            (Ok(a), Ok(b)) => (a - b).abs() <= tolerance.map_or(0.0, |pair| pair.1),
            _ => a == b,
        };
        ours.len() == theirs.len() && ours.iter().zip(&theirs).all(same)
    }
}

#[test]
fn only_wording_and_the_stated_rounding_are_forgiven() {
    let profile = Profile::new(Shape::Grid, &[("ball", 1.0)]);
    assert!(profile.agrees(MESSAGE, "Game over", "You lose"));
    assert!(!profile.agrees(MESSAGE, "Game over", ""));
    assert!(profile.agrees("ball", "220 330", "221 330"));
    assert!(!profile.agrees("ball", "220 330", "222 330"));
    assert!(!profile.agrees(BOARD, "1 16", "11 6"));
    assert!(!profile.agrees("shot", "30", "31"));
}

#[test]
fn a_message_may_be_worded_in_any_way_but_as_another() {
    let profile = Profile::default()
        .message(&["Game over", "You lose"])
        .message(&["Cleared"]);
    let agrees = |expected, actual| profile.agrees(MESSAGE, expected, actual);
    assert!(agrees("Cleared!", "Well done!") && agrees("Game over", "You lose: 3 cleared"));
    assert!(!agrees("Cleared!", "Game over") && !agrees("Cleared!", "YOU LOSE!"));
    assert!(!agrees("Game over", "Cleared!"));
}
