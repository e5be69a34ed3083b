//! Reading a text collection (`.xsb`, `.sok`, `.txt`): boards, with notes between them.

use crate::collection::Collection;
use crate::error::Error;
use crate::level::{Level, Squares};
use crate::limits::MOST_MEBIBYTES;
use crate::notes::{Notes, key_and_value};
use crate::rows::{FLOOR_LETTERS, is_count_that_fits, is_empty_row, is_row, write_out};

#[derive(Default)]
struct Reader {
    collection: Collection,
    /// The board being read, and the line that it began on.
    rows: String,
    first_line: usize,
    notes: Notes,
}

pub(crate) fn read_levels(text: &str) -> Result<Collection, Error> {
    let mut reader = Reader::default();
    let mut allowance = MOST_MEBIBYTES * 1024 * 1024;
    let mut lines = text.lines().zip(1..);
    while let Some((line, number)) = lines.next() {
        let row = line.split(';').next().unwrap_or(line).trim_end();
        let in_a_board = !reader.rows.is_empty();
        let fits = || {
            row.starts_with(char::is_numeric)
                && (is_count_that_fits(row, reader.rows.lines().next_back())
                    || is_count_that_fits(row, lines.clone().next().map(|(next, _)| next)))
        };
        if (is_row(row) || in_a_board && is_empty_row(row) || fits())
            && let Some(rows) = write_out(row, number, &mut allowance)?
        {
            reader.add_rows(&rows, number);
            continue;
        }
        reader.end_board()?;
        reader.notes.read(line.trim(), &mut reader.collection);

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
    reader.notes.end_paragraph(&mut reader.collection);
    Ok(reader.collection)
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

    fn end_board(&mut self) -> Result<(), Error> {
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

        let mut level = Level::new(self.first_line, Squares::Letters(rows));
        self.notes.name(&mut level, &mut self.collection);
        self.collection.add(level)
    }
}
