//! The four ways of writing a board: a honeycomb, a grid, runs and a map.

use super::fields::{Fields, store};
use super::words::quote;
use super::{Problem, Setting};

/// The widest and tallest map that a scene may hold.
const LARGEST_MAP: usize = 100;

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

impl Fields<'_> {
    /// A board whose odd rows are one spot short, and staggered. Letters are read in either case,
    /// and rows left out are the bottom ones.
    pub fn honeycomb<T: Copy, const COLS: usize, const ROWS: usize>(
        &mut self,
        rows: &mut [[Option<T>; COLS]; ROWS],
        letters: &[(char, T)],
    ) -> bool {
        let width = |row: usize| COLS - row % 2;
        let print = |(row, spots): (usize, &[Option<T>; COLS])| {
            let spots: Vec<String> = spots[..width(row)]
                .iter()
                .map(|&spot| letter(spot, letters).into())
                .collect();
            " ".repeat(row % 2) + &spots.join(" ")
        };
        let board = self.board(
            || rows.iter().enumerate().map(print).collect(),
            |setting| {
                let mut board = [[None; COLS]; ROWS];
                for (row, (line, text)) in fitting_rows(setting, ROWS)?.into_iter().enumerate() {
                    for (col, square) in squares(line, text, width(row))?.into_iter().enumerate() {
                        board[row][col] = value(line, square.to_ascii_uppercase(), letters)?;
                    }
                }
                Ok(board)
            },
        );
        store(rows, board)
    }

    /// A board of squares. Lower case is read as empty (see [`mark`](Self::mark)), and rows left
    /// out are the top ones.
    pub fn grid<T: Copy, const COLS: usize, const ROWS: usize>(
        &mut self,
        rows: &mut [[Option<T>; COLS]; ROWS],
        letters: &[(char, T)],
    ) -> bool {
        let print =
            |row: &[Option<T>; COLS]| row.iter().map(|&square| letter(square, letters)).collect();
        let board = self.board(
            || rows.iter().map(print).collect(),
            |setting| {
                let mut board = [[None; COLS]; ROWS];
                let given = fitting_rows(setting, ROWS)?;
                for (row, (line, text)) in (ROWS - given.len()..).zip(given) {
                    for (col, square) in squares(line, text, COLS)?.into_iter().enumerate() {
                        let known = value(line, square.to_ascii_uppercase(), letters)?;
                        board[row][col] = known.filter(|_| !square.is_ascii_lowercase());
                    }
                }
                Ok(board)
            },
        );
        store(rows, board)
    }

    /// Prints a letter in lower case on the [`grid`](Self::grid) just named, for something that is
    /// over the board and not part of it. A square that is taken or off the board is left alone.
    pub fn mark(&mut self, col: i32, row: i32, letter: char) {
        let board = self.shown.iter_mut().find(|shown| shown.name == "board");
        let (Some(Some(text)), Ok(col), Ok(row)) = (
            board.map(|shown| &mut shown.text),
            usize::try_from(col),
            usize::try_from(row),
        ) else {
            return;
        };
        let start: usize = text.split_inclusive('\n').take(row + 1).map(str::len).sum();
        if text[start..]
            .lines()
            .next()
            .is_some_and(|line| line.get(col..=col) == Some("."))
        {
            text.replace_range(
                start + col..=start + col,
                &letter.to_ascii_lowercase().to_string(),
            );
        }
    }

    /// A board of runs, none longer than `longest`. Rows left out are the top ones. The runs that
    /// a scene gives come in reading order.
    pub fn runs(&mut self, runs: &[Run], cols: i32, rows: i32, longest: i32) -> Option<Vec<Run>> {
        let print = |row| print_runs(runs.iter().filter(|run| run.row == row), cols);
        self.board(
            || (0..rows).map(print).collect(),
            |setting| {
                let given = fitting_rows(setting, rows as usize)?;
                let mut runs = Vec::new();
                for (row, (line, text)) in (rows - given.len() as i32..).zip(given) {
                    runs.extend(read_runs(line, text, row, cols, longest)?);
                }
                Ok(runs)
            },
        )
    }

    /// A field that holds one row of runs. Those that a scene gives are put in `row`.
    pub fn row_of_runs(
        &mut self,
        name: &'static str,
        runs: &[Run],
        cols: i32,
        row: i32,
        longest: i32,
    ) -> Option<Vec<Run>> {
        let setting = self.claim(name, || {
            Some(format!("{name} {}\n", print_runs(runs.iter(), cols)))
        })?;
        self.take_all_words();
        self.accept(read_runs(setting.line, &setting.value, row, cols, longest))
    }

    /// A board of any size up to 100 x 100, as rows of these `letters`. The first letter is the
    /// blank one: a space or `_` is read as it, and it fills out short rows.
    pub fn map(&mut self, rows: &[Vec<char>], letters: &str) -> Option<Vec<Vec<char>>> {
        self.board(
            || rows.iter().map(String::from_iter).collect(),
            |setting| read_map(setting, letters),
        )
    }

    fn board<T>(
        &mut self,
        print: impl FnOnce() -> Vec<String>,
        read: impl FnOnce(&Setting) -> Result<T, Problem>,
    ) -> Option<T> {
        let setting = self.claim("board", || {
            Some(
                print()
                    .iter()
                    .fold("board\n".to_string(), |text, row| text + row + "\n")
                    + "end\n",
            )
        })?;
        self.accept(read(setting))
    }

    fn accept<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result
            .map_err(|problem| self.refuse_at(problem.line, problem.cause))
            .ok()
    }
}

fn letter<T: Copy>(square: Option<T>, letters: &[(char, T)]) -> char {
    square.map_or('.', |value| Fields::letter_of(value, letters))
}

fn value<T: Copy>(line: usize, square: char, letters: &[(char, T)]) -> Result<Option<T>, Problem> {
    match letters.iter().find(|pair| pair.0 == square) {
        Some(pair) => Ok(Some(pair.1)),
        None if square == '.' => Ok(None),
        None => Err(unknown_letter(
            line,
            square,
            letters.iter().map(|pair| pair.0).chain(['.']),
        )),
    }
}

fn unknown_letter(line: usize, letter: char, known: impl Iterator<Item = char>) -> Problem {
    let known: Vec<String> = known.map(String::from).collect();
    let cause = format!(
        "this step's board has no {}; it has {}",
        quote(&letter.to_string()),
        known.join(" ")
    );
    Problem { line, cause }
}

/// The rows that are not blank, if there are no more than the board has.
fn fitting_rows(setting: &Setting, most: usize) -> Result<Vec<(usize, &str)>, Problem> {
    let rows = setting.rows.iter().map(|(line, text)| (*line, text.trim()));
    let rows: Vec<_> = rows.filter(|row| !row.1.is_empty()).collect();
    match rows.get(most) {
        Some(&(line, _)) => Err(Problem {
            line,
            cause: format!("the board has only {most} rows, so `end` should come before this one"),
        }),
        None => Ok(rows),
    }
}

fn squares(line: usize, text: &str, width: usize) -> Result<Vec<char>, Problem> {
    let squares = text.chars().filter(|square| !square.is_whitespace());
    match squares.clone().count() {
        count if count == width => Ok(squares.collect()),
        count => Err(Problem {
            line,
            cause: format!(
                "this row is {count} long and should be {width}; write `.` for an empty place"
            ),
        }),
    }
}

fn print_runs<'a>(runs: impl Iterator<Item = &'a Run>, cols: i32) -> String {
    let mut row = vec!['.'; cols as usize];
    for run in runs {
        for col in run.col.max(0)..(run.col + run.length).min(cols) {
            row[col as usize] = char::from_digit(run.length as u32, 10).unwrap_or('?');
        }
    }
    String::from_iter(row)
}

fn read_runs(
    line: usize,
    text: &str,
    row: i32,
    cols: i32,
    longest: i32,
) -> Result<Vec<Run>, Problem> {
    let squares = squares(line, text, cols as usize)?;
    let digits = ('1'..='9').take(longest as usize);
    let (mut runs, mut col) = (Vec::new(), 0);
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
            return Err(Problem { line, cause });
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

fn read_map(setting: &Setting, letters: &str) -> Result<Vec<Vec<char>>, Problem> {
    let blank = letters.chars().next().unwrap_or('-');
    // Tabs that indent every row alike mean nothing. Any other could stand for any number of squares.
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
        if rows.len() == LARGEST_MAP || text.chars().nth(LARGEST_MAP).is_some() {
            return Err(Problem {
                line,
                cause: format!("a board is at most {LARGEST_MAP} x {LARGEST_MAP}"),
            });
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
        return Err(Problem {
            line: setting.line,
            cause: "this board has no rows; it needs at least one".to_string(),
        });
    }
    rows.iter_mut().for_each(|row| row.resize(width, blank));
    Ok(rows)
}
