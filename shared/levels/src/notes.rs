//! The lines between the boards of a text file: which are titles and authors, and whose.

use std::mem::take;

use crate::collection::{Collection, tidy};
use crate::level::Level;

/// A line that starts with one of these and a colon is a fact about a level, and never a title.
const FACTS: [&str; 20] = [
    "author",
    "comment",
    "copyright",
    "created",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "homepage",
    "licence",
    "license",
    "modified",
    "moves",
    "pushes",
    "solution",
    "solver",
    "source",
    "url",
    "version",
    "website",
];

/// Where the latest stored solution of the board above was. The notes after it are its own.
#[derive(Default, PartialEq)]
enum Solution {
    #[default]
    NotYet,
    InThisParagraph,
    Earlier,
}

/// What has been said since the last blank line or board, and has no owner yet.
#[derive(Default)]
pub(crate) struct Notes {
    title: String,
    author: String,
    /// How many lines this paragraph has had.
    lines: usize,
    under_a_board: bool,
    /// The latest line of text, if it stands alone. It is the title of a board that comes next.
    heading: String,
    solution: Solution,
}

impl Notes {
    pub fn read(&mut self, line: &str, collection: &mut Collection) {
        if line.starts_with("::") {
            return;
        }
        let note = line.trim_start_matches(';').trim();
        if !note.contains(char::is_alphanumeric) {
            self.end_paragraph(collection);
            return;
        }
        // A heading at the top of the file that no board follows is the collection's.
        let heading = take(&mut self.heading);
        if self.lines == 0 && collection.levels.is_empty() && collection.title.is_empty() {
            collection.title = heading;
        }
        self.lines += 1;

        let above = collection.levels.last();
        if above.is_some_and(|level| names_a_solution(note) || is_moves(note, level)) {
            self.solution = Solution::InThisParagraph;
            return;
        }
        let is_the_puzzles = self.solution != Solution::InThisParagraph;
        let (key, value) = key_and_value(note);
        match key.as_str() {
            "title" if is_the_puzzles => self.title = tidy(value),
            // Some files put the solution first, and the puzzle's own names after it.
            "title" if self.title.is_empty() && above.is_some_and(|one| one.title.is_empty()) => {
                self.title = tidy(value);
                self.solution = Solution::NotYet;
            }
            "author" if is_the_puzzles => self.author = tidy(value),
            "copyright" if is_the_puzzles && self.author.is_empty() => self.author = tidy(value),
            "collection" => collection.title = tidy(value),
            key if FACTS.contains(&key) || key.split(' ').next() == Some("date") => {}
            _ if self.lines == 1 => self.heading = tidy(note),
            _ => {}
        }
    }

    /// Names a new level, before it joins the collection.
    pub fn name(&mut self, level: &mut Level, collection: &mut Collection) {
        if self.under_a_board {
            self.assign_to_previous(collection);
        }
        level.title = take(&mut self.heading);
        self.give(&mut level.title, &mut level.author);
        *self = Notes {
            under_a_board: true,
            ..Notes::default()
        };
    }

    pub fn end_paragraph(&mut self, collection: &mut Collection) {
        // A lone line under a board with no title, and then a gap: it names that board.
        if self.under_a_board
            && let Some(level) = collection.levels.last_mut()
            && level.title.is_empty()
        {
            level.title = take(&mut self.heading);
        }
        self.assign_to_previous(collection);
        self.lines = 0;
        self.under_a_board = false;
        if self.solution == Solution::InThisParagraph {
            self.solution = Solution::Earlier;
        }
    }

    /// Notes are about the board above them or, at the top of the file, the whole collection.
    fn assign_to_previous(&mut self, collection: &mut Collection) {
        if self.solution == Solution::Earlier {
            self.author.clear();
        }
        match collection.levels.last_mut() {
            Some(level) => self.give(&mut level.title, &mut level.author),
            None => self.give(&mut collection.title, &mut collection.author),
        }
    }

    /// Moves across whichever names there are.
    fn give(&mut self, title: &mut String, author: &mut String) {
        if !self.title.is_empty() {
            *title = take(&mut self.title);
        }
        if !self.author.is_empty() {
            *author = take(&mut self.author);
        }
    }
}

/// `Title: Hello` is `("title", " Hello")`. A line with no colon has the key `""`.
pub(crate) fn key_and_value(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or(("", line));
    (key.trim().to_lowercase(), value)
}

/// `Solution:`, `Solution 2` or `Best solution (pushes)`, but not the title `Solution in sight`.
fn names_a_solution(note: &str) -> bool {
    let note = note.to_lowercase();
    let rest = note.trim_start_matches("best ").strip_prefix("solution");
    rest.is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

/// Is this a line of moves, such as `ullDRR`, `ull DRR` or `3r2(UL)`, for the level above it?
fn is_moves(note: &str, above: &Level) -> bool {
    let is_move = |letter: char| "lurdLURD".contains(letter);
    let is_mark = |letter: char| letter.is_ascii_digit() || "()[]* \t".contains(letter);
    if !note.contains(is_move) || !note.chars().all(|one| is_move(one) || is_mark(one)) {
        return false;
    }
    // A few titles are spelt with the same letters.
    let is_title = match note.as_bytes() {
        // `D`, after a level called `C`.
        [_] => above.title.len() == 1 && above.title.contains(char::is_alphabetic),
        // `Dull`, `L12` or `Dr Lull 2`. No solution ends like that, since its last move is a push.
        _ => {
            !note.ends_with(char::is_uppercase)
                && note.starts_with(char::is_uppercase)
                && note.split_whitespace().all(is_short_word)
        }
    };
    !is_title
}

/// It has at most five letters, and no capital after the first.
fn is_short_word(word: &str) -> bool {
    word.len() <= 5 && !word[1..].contains(char::is_uppercase)
}
