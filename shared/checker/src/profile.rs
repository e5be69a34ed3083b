//! All that the checker knows of a particular game, and when two values count as the same.

use scene::board::{self, Layout, Shape};
use scene::{BOARD, MESSAGE, SOUNDS};

/// The default is for a game that nobody has described: its own word is taken for its shape, and
/// every number must be exact.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub shape: Option<Shape>,
    /// The fields that a right answer may round differently, and by how much either way.
    pub tolerances: Vec<(String, f64)>,
}

impl Profile {
    pub fn new(shape: Shape, tolerances: &[(&str, f64)]) -> Profile {
        let tolerances = tolerances.iter().map(|&(name, by)| (name.to_owned(), by));
        Profile {
            shape: Some(shape),
            tolerances: tolerances.collect(),
        }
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
        let (mut ours, mut theirs) = (words(expected), words(actual));
        match name {
            BOARD => {
                // In a table, `1 16` is not `11 6`.
                let words = expected.split_whitespace();
                return board::rows(expected) == board::rows(actual)
                    && (!expected.contains(' ') || words.eq(actual.split_whitespace()));
            }
            MESSAGE => return ours.is_empty() == theirs.is_empty(),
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
