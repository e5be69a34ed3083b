//! Reading a text collection (`.xsb`, `.sok`, `.txt`): boards, with notes between them.

use crate::collection::{Collection, Layout, Level, Names, tidy};
use crate::error::FileError;
use crate::rows::{FLOOR_LETTERS, is_empty_row, is_row, write_out};
use crate::settings::*;

#[derive(Default)]
struct Reader {
    collection: Collection,
    /// The board being read, and the line that it began on.
    rows: String,
    first_line: usize,
    /// What the lines since the last blank line or board have said, and how many they are.
    said: Names,
    lines: usize,
    /// Do those lines come straight after a board?
    under_a_board: bool,
    /// The latest line of text, if it stands alone. It is the title of a board that comes next.
    heading: String,
}

pub fn read_levels(text: &str) -> Result<Collection, FileError> {
    let mut reader = Reader::default();
    let mut room = MOST_MEBIBYTES * 1024 * 1024;
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let row = line.split(';').next().unwrap_or(line).trim_end();
        let in_a_board = !reader.rows.is_empty();
        if (is_row(row) || in_a_board && is_empty_row(row))
            && let Some(rows) = write_out(row, number, &mut room)?
        {
            reader.add_rows(&rows, number);
            continue;
        }
        reader.end_board()?;
        reader.read_note(line.trim());

        // Without its `Comment-End:`, a comment is only one line long.
        if is_comment_mark(line) && !is_comment_end(line) {
            let mut ahead = lines.clone();
            if let Some((mark, _)) = ahead.find(|(line, _)| is_comment_mark(line))
                && is_comment_end(mark)
            {
                lines = ahead;
            }
        }
    }
    reader.end_board()?;
    reader.end_paragraph();
    Ok(reader.collection)
}

/// `Title: Hello` is `("title", "Hello")`. A line with no colon has the key `""`.
fn key_and_value(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or(("", line));
    (key.trim().to_lowercase(), value)
}

fn is_comment_end(line: &str) -> bool {
    let line = line.trim().trim_end_matches(':');
    line.eq_ignore_ascii_case("comment-end") || line.eq_ignore_ascii_case("comment_end")
}

fn is_comment_mark(line: &str) -> bool {
    is_comment_end(line) || key_and_value(line).0 == "comment"
}

impl Reader {
    fn add_rows(&mut self, rows: &str, number: usize) {
        if self.rows.is_empty() {
            self.first_line = number;
        }
        for row in rows.lines() {
            self.rows.push_str(row.trim_end());
            self.rows.push('\n');
        }
    }

    fn end_board(&mut self) -> Result<(), FileError> {
        let mut rows = std::mem::take(&mut self.rows);
        // A line of dashes under a board is not a part of it.
        let last_square = rows
            .trim_end_matches(|letter| FLOOR_LETTERS.contains(&letter) || letter == '\n')
            .len();
        rows.truncate(last_square + rows[last_square..].find('\n').unwrap_or(0));
        // A line or two of `#` or `*` only rules off the notes.
        if rows.lines().count() < 3 && !rows.contains(['@', '+', 'p', 'P', '$', 'b']) {
            return Ok(());
        }

        if self.under_a_board {
            self.hand_back();
        }
        let mut level = Level::new(self.first_line, Layout::Letters(rows));
        level.names.title = std::mem::take(&mut self.heading);
        give(&mut self.said, &mut level.names);
        self.lines = 0;
        self.under_a_board = true;
        self.collection.add(level)
    }

    fn read_note(&mut self, line: &str) {
        if line.starts_with("::") {
            return;
        }
        let note = line.trim_start_matches(';').trim();
        if !note.contains(char::is_alphanumeric) {
            return self.end_paragraph();
        }
        // A heading at the top of the file that no board follows is the collection's.
        let heading = std::mem::take(&mut self.heading);
        let names = &mut self.collection.names;
        if self.lines == 0 && self.collection.levels.is_empty() && names.title.is_empty() {
            names.title = heading;
        }
        self.lines += 1;
        let (key, value) = key_and_value(note);
        match key.as_str() {
            "title" => self.said.title = tidy(value),
            "author" => self.said.author = tidy(value),
            "collection" => self.collection.names.title = tidy(value),
            "copyright" if self.said.author.is_empty() => self.said.author = tidy(value),
            "copyright" | "comment" | "solution" => {}
            _ if self.lines == 1 => self.heading = tidy(note),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        // A lone line under a board with no title, and then a gap: it names that board.
        if self.under_a_board
            && let Some(level) = self.collection.levels.last_mut()
            && level.names.title.is_empty()
        {
            level.names.title = std::mem::take(&mut self.heading);
        }
        self.hand_back();
        self.lines = 0;
        self.under_a_board = false;
    }

    /// Notes are about the board above them or, at the top of the file, the whole collection.
    fn hand_back(&mut self) {
        match self.collection.levels.last_mut() {
            Some(level) => give(&mut self.said, &mut level.names),
            None => give(&mut self.said, &mut self.collection.names),
        }
    }
}

/// Moves across whichever names there are.
fn give(from: &mut Names, to: &mut Names) {
    if !from.title.is_empty() {
        to.title = std::mem::take(&mut from.title);
    }
    if !from.author.is_empty() {
        to.author = std::mem::take(&mut from.author);
    }
}
