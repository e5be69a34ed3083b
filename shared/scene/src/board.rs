//! Parses and prints a board in each of its text formats.

use crate::{Fault, Problem, Setting, quote};

/// The widest and tallest map that a scene may hold.
const MAX_MAP_SIDE: usize = 100;

/// How a game's board is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Odd rows are one spot short, and staggered. Rows left out are the bottom ones.
    Honeycomb,
    /// A letter for each square. Rows left out are the top ones.
    Grid,
    /// Like a grid, where each [`Run`] is written as its length.
    Runs,
    /// Any size, and always written whole.
    Map,
    /// A word for each square, with spaces between, and always written whole.
    Table,
}

impl Shape {
    pub const ALL: [Shape; 5] = [
        Shape::Honeycomb,
        Shape::Grid,
        Shape::Runs,
        Shape::Map,
        Shape::Table,
    ];

    pub fn name(self) -> &'static str {
        ["honeycomb", "grid", "runs", "map", "table"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.name() == name)
    }

    /// Rows without spaces, as `show` prints them.
    pub fn print(self, rows: &[String]) -> String {
        let stagger = |(index, row): (usize, &String)| {
            let spots: Vec<String> = row.chars().map(String::from).collect();
            " ".repeat(index % 2) + &spots.join(" ")
        };
        match self {
            Shape::Honeycomb => {
                let rows: Vec<String> = rows.iter().enumerate().map(stagger).collect();
                rows.join("\n")
            }
            _ => rows.join("\n"),
        }
    }
}

/// A board's shape and size. A map's size is that of the one in play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub shape: Shape,
    pub cols: usize,
    pub rows: usize,
}

impl Layout {
    pub fn width_of(self, row: usize) -> usize {
        if self.shape == Shape::Honeycomb && row % 2 == 1 {
            self.cols.saturating_sub(1)
        } else {
            self.cols
        }
    }

    /// Which row is the first of a board that is written with only this many.
    fn first_row(self, given: usize) -> usize {
        match self.shape {
            Shape::Grid | Shape::Runs => self.rows.saturating_sub(given),
            Shape::Honeycomb | Shape::Map | Shape::Table => 0,
        }
    }

    /// A board as someone wrote it, laid out as `show` would print it, with the empty rows that
    /// they left out.
    pub fn fill(self, written: &str) -> String {
        let mut rows = match self.shape {
            Shape::Honeycomb => rows(&written.to_uppercase()),
            Shape::Map => return rows(written).join("\n"),
            Shape::Table => {
                let tidy = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ");
                return written.lines().map(tidy).collect::<Vec<_>>().join("\n");
            }
            _ => rows(written),
        };
        let empty = |row| ".".repeat(self.width_of(row));
        rows.splice(0..0, (0..self.first_row(rows.len())).map(empty));
        rows.extend((rows.len()..self.rows).map(empty));
        self.shape.print(&rows)
    }

    /// The rows that a scene gives: each one's place on the board, its line and its text.
    pub fn given_rows(self, board: &Setting) -> Result<Vec<(usize, usize, &str)>, Problem> {
        let rows = board.rows.iter().map(|(line, text)| (*line, text.trim()));
        let rows: Vec<_> = rows.filter(|row| !row.1.is_empty()).collect();
        let given = rows.len();
        let wanted = self.rows;
        if let Some(&(line, _)) = rows.get(wanted) {
            let cause =
                format!("the board has only {wanted} rows, so `end` should come before this one");
            return Err(Fault::RowCount { given, wanted }.at(line, cause));
        }
        let placed = (self.first_row(given)..).zip(rows);
        Ok(placed
            .map(|(row, (line, text))| (row, line, text))
            .collect())
    }

    /// Every square of a honeycomb or a grid, as the index of its letter, or `None` for `.`. In a
    /// grid, lower case is empty too, unless it is among the letters.
    pub fn read(
        self,
        board: &Setting,
        letters: &[char],
    ) -> Result<Vec<Vec<Option<usize>>>, Problem> {
        let mut found = vec![vec![None; self.cols]; self.rows];
        let index = |square| letters.iter().position(|&letter| letter == square);
        for (row, line, text) in self.given_rows(board)? {
            for (col, square) in squares(line, text, self.width_of(row))?
                .into_iter()
                .enumerate()
            {
                let upper = square.to_ascii_uppercase();
                found[row][col] = match (index(square), index(upper)) {
                    (None, None) if square != '.' => {
                        return Err(unknown_letter(
                            line,
                            upper,
                            letters.iter().copied().chain(['.']),
                        ));
                    }
                    (None, upper) if self.shape == Shape::Honeycomb => upper,
                    (exact, _) => exact,
                };
            }
        }
        Ok(found)
    }
}

/// A board's rows, without the spaces of a honeycomb.
pub fn rows(board: &str) -> Vec<String> {
    let rows = board.lines().map(|row| row.split_whitespace().collect());
    rows.collect()
}

fn unknown_letter(line: usize, letter: char, known: impl Iterator<Item = char>) -> Problem {
    let known: Vec<String> = known.map(String::from).collect();
    let letter = letter.to_string();
    let cause = format!(
        "this step's board has no {}; it has {}",
        quote(&letter),
        known.join(" ")
    );
    Fault::Letter(letter).at(line, cause)
}

fn squares(line: usize, text: &str, wanted: usize) -> Result<Vec<char>, Problem> {
    let squares = text.chars().filter(|square| !square.is_whitespace());
    let given = squares.clone().count();
    if given != wanted {
        let cause = format!(
            "this row is {given} long and should be {wanted}; write `.` for an empty place"
        );
        return Err(Fault::RowLength { given, wanted }.at(line, cause));
    }
    Ok(squares.collect())
}

/// Some squares side by side in one row, written as their number, once for each square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    /// Row 0 is the top. A run outside the board is not printed.
    pub row: i32,
    /// The leftmost of its columns.
    pub col: i32,
    /// How many squares.
    pub length: i32,
}

impl Run {
    /// The run of `length` squares whose left end is at this row and column.
    pub fn new(row: i32, col: i32, length: i32) -> Run {
        Run { row, col, length }
    }
}

/// One row of runs, as text.
pub fn print_runs<'a>(runs: impl Iterator<Item = &'a Run>, cols: i32) -> String {
    let mut row = vec!['.'; cols as usize];
    for run in runs {
        for col in run.col.max(0)..(run.col + run.length).min(cols) {
            row[col as usize] = char::from_digit(run.length as u32, 10).unwrap_or('?');
        }
    }
    String::from_iter(row)
}

/// The runs in one row, from the left.
pub fn read_runs(
    line: usize,
    text: &str,
    row: i32,
    cols: i32,
    longest: i32,
) -> Result<Vec<Run>, Problem> {
    let squares = squares(line, text, cols as usize)?;
    let digits = ('1'..='9').take(longest as usize);
    let mut runs = Vec::new();
    let mut col = 0;
    while let Some(&square) = squares.get(col) {
        let Some(length) = digits
            .clone()
            .position(|digit| digit == square)
            .map(|index| index + 1)
        else {
            if square != '.' {
                return Err(unknown_letter(line, square, digits.chain(['.'])));
            }
            col += 1;
            continue;
        };
        if squares
            .get(col..col + length)
            .is_none_or(|run| run.iter().any(|&other| other != square))
        {
            let whole = square.to_string().repeat(length);
            let cause = format!(
                "the {square} at place {} of this row is cut short; write it as `{whole}`",
                col + 1
            );
            return Err(Fault::Syntax.at(line, cause));
        }
        runs.push(Run {
            row,
            col: col as i32,
            length: length as i32,
        });
        col += length;
    }
    Ok(runs)
}

/// A map of these `letters`, the first of which is the blank one.
pub fn read_map(setting: &Setting, letters: &str) -> Result<Vec<Vec<char>>, Problem> {
    let blank = letters.chars().next().unwrap_or('-');
    // Tabs that indent every row alike mean nothing. Any other could be any number of squares.
    let tabs = |text: &str| text.len() - text.trim_start_matches('\t').len();
    let indent = setting
        .rows
        .iter()
        .map(|row| tabs(&row.1))
        .min()
        .unwrap_or(0);
    // Nor do spaces that nobody can see at the ends of rows, unless they are how floor is written.
    let texts = || setting.rows.iter().map(|row| row.1.as_str());
    let padded = texts().any(|text| text.contains(blank))
        || texts().all(|text| text.ends_with(char::is_whitespace));
    let is_padding = |letter: char| letter == '\t' || padded && letter.is_whitespace();
    let mut rows = Vec::new();
    for &(line, ref text) in &setting.rows {
        let text = text[indent..].trim_end_matches(is_padding);
        if rows.len() == MAX_MAP_SIDE || text.chars().nth(MAX_MAP_SIDE).is_some() {
            return Err(Fault::Syntax.at(
                line,
                format!("a board is at most {MAX_MAP_SIDE} x {MAX_MAP_SIDE}"),
            ));
        }
        let read = |square| match square {
            ' ' | '\u{a0}' | '_' => Ok(blank),
            _ if letters.contains(square) => Ok(square),
            _ => Err(unknown_letter(line, square, letters.chars())),
        };
        rows.push(text.chars().map(read).collect::<Result<Vec<char>, _>>()?);
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    if width == 0 {
        let cause = "this board has no rows; it needs at least one";
        return Err(Fault::Syntax.at(setting.line, cause));
    }
    rows.iter_mut().for_each(|row| row.resize(width, blank));
    Ok(rows)
}

/// Every value of a grid with rows of these widths, in reading order: words in a table, and letters
/// in any other shape. It is a board, or a field with `/` between its rows.
pub fn read_table<T>(
    setting: &Setting,
    shape: Shape,
    widths: &[usize],
    parse: &dyn Fn(&str) -> Option<T>,
    known: &str,
) -> Result<Vec<T>, Problem> {
    // Rows and words are counted before any is kept, since a line may have millions.
    let board_rows = setting.rows.iter().map(|row| (row.0, row.1.trim()));
    let field_rows = setting
        .value
        .split('/')
        .map(|row| (setting.line, row.trim()));
    let rows = board_rows.chain(field_rows).filter(|row| !row.1.is_empty());
    let given = rows.clone().count();
    let wanted = widths.len();
    if given != wanted {
        let cause = format!(
            "`{}` has {wanted} rows, and this gives {given}",
            setting.name
        );
        return Err(Fault::RowCount { given, wanted }.at(setting.line, cause));
    }
    let mut values = Vec::new();
    for ((line, row), &wanted) in rows.zip(widths) {
        let mut words: &mut dyn Iterator<Item = &str> = match shape {
            Shape::Table => &mut row.split_whitespace(),
            _ => &mut row.matches(|letter: char| !letter.is_whitespace()),
        };
        let kept: Vec<&str> = (&mut words).take(wanted).collect();
        let given = kept.len() + words.count();
        if given != wanted {
            let cause = format!("this row is {given} long and should be {wanted}");
            return Err(Fault::RowLength { given, wanted }.at(line, cause));
        }
        for word in kept {
            let cause = || format!("`{}` has no {}; it has {known}", setting.name, quote(word));
            values.push(parse(word).ok_or_else(|| Fault::Letter(word.into()).at(line, cause()))?);
        }
    }
    Ok(values)
}

#[test]
fn rows_that_were_left_out_are_filled_in() {
    let fill = |shape, written| {
        Layout {
            shape,
            cols: 2,
            rows: 3,
        }
        .fill(written)
    };
    assert_eq!(fill(Shape::Honeycomb, "a."), "A .\n .\n. .");
    assert_eq!(fill(Shape::Runs, "22"), "..\n..\n22");
    assert_eq!(fill(Shape::Map, "@$"), "@$");
}
