//! A game's board, in each of the four shapes.

use scene::board::{self, Layout, Run, Shape};
use scene::{BOARD, Problem, Setting};

use super::{Fields, store};

impl Fields<'_> {
    /// A board whose odd rows are one spot short, and staggered. Letters are read in either case,
    /// and rows left out are the bottom ones.
    pub fn honeycomb<T: Copy, const COLS: usize, const ROWS: usize>(
        &mut self,
        rows: &mut [[Option<T>; COLS]; ROWS],
        letters: &[(char, T)],
    ) -> bool {
        self.squares(Shape::Honeycomb, rows, letters)
    }

    /// A board of squares. Lower case is read as empty (see [`mark`](Self::mark)), and rows left
    /// out are the top ones.
    pub fn grid<T: Copy, const COLS: usize, const ROWS: usize>(
        &mut self,
        rows: &mut [[Option<T>; COLS]; ROWS],
        letters: &[(char, T)],
    ) -> bool {
        self.squares(Shape::Grid, rows, letters)
    }

    /// Prints a letter in lower case on the [`grid`](Self::grid) just named, for something that is
    /// over the board and not part of it. A square that is taken or off the board is left alone.
    pub fn mark(&mut self, col: i32, row: i32, letter: char) {
        let mut fields = self.described.shown.fields.iter_mut();
        let Some((_, text)) = fields.find(|field| field.0 == BOARD) else {
            return;
        };
        let Ok(col) = usize::try_from(col) else {
            return;
        };
        let Ok(row) = usize::try_from(row) else {
            return;
        };
        let start: usize = text.split_inclusive('\n').take(row).map(str::len).sum();
        let line = text[start..].lines().next().unwrap_or_default();
        if line.get(col..=col) == Some(".") {
            let letter = letter.to_ascii_lowercase().to_string();
            text.replace_range(start + col..=start + col, &letter);
        }
    }

    /// A board of runs, none longer than `longest`. Rows left out are the top ones. The runs that
    /// a scene gives come in reading order.
    pub fn runs(&mut self, runs: &[Run], cols: i32, rows: i32, longest: i32) -> Option<Vec<Run>> {
        let layout = Layout {
            shape: Shape::Runs,
            cols: cols as usize,
            rows: rows as usize,
        };
        let print = |row| board::print_runs(runs.iter().filter(|run| run.row == row), cols);
        let read = |setting: &Setting| {
            let mut runs = Vec::new();
            for (row, line, text) in layout.given_rows(setting)? {
                runs.extend(board::read_runs(line, text, row as i32, cols, longest)?);
            }
            Ok(runs)
        };
        self.board(layout, || (0..rows).map(print).collect(), read)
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
        let setting = self.claim(name, || Some(board::print_runs(runs.iter(), cols)))?;
        self.take_all_words();
        self.accept(board::read_runs(
            setting.line,
            &setting.value,
            row,
            cols,
            longest,
        ))
    }

    /// A board of any size up to 100 x 100, as rows of these `letters`. The first letter is the
    /// blank one: a space or `_` is read as it, and it fills out short rows.
    pub fn map(&mut self, rows: &[Vec<char>], letters: &str) -> Option<Vec<Vec<char>>> {
        let layout = Layout {
            shape: Shape::Map,
            cols: rows.first().map_or(0, Vec::len),
            rows: rows.len(),
        };
        let print = || rows.iter().map(String::from_iter).collect();
        self.board(layout, print, |setting| board::read_map(setting, letters))
    }

    fn squares<T: Copy, const COLS: usize, const ROWS: usize>(
        &mut self,
        shape: Shape,
        rows: &mut [[Option<T>; COLS]; ROWS],
        letters: &[(char, T)],
    ) -> bool {
        let layout = Layout {
            shape,
            cols: COLS,
            rows: ROWS,
        };
        let letter = |square: &Option<T>| square.map_or('.', |it| Fields::letter_of(it, letters));
        let print = |row: usize| {
            rows[row][..layout.width_of(row)]
                .iter()
                .map(letter)
                .collect()
        };
        let read = |setting: &Setting| {
            let known: Vec<char> = letters.iter().map(|pair| pair.0).collect();
            let found = layout.read(setting, &known)?;
            let value = |row: usize, col: usize| found[row][col].map(|index| letters[index].1);
            Ok(std::array::from_fn(|row| {
                std::array::from_fn(|col| value(row, col))
            }))
        };
        let board = self.board(layout, || (0..ROWS).map(print).collect(), read);
        store(rows, board)
    }

    pub(super) fn board<T>(
        &mut self,
        layout: Layout,
        print: impl FnOnce() -> Vec<String>,
        read: impl FnOnce(&Setting) -> Result<T, Problem>,
    ) -> Option<T> {
        self.described.board = Some(layout);
        let setting = self.claim(BOARD, || Some(layout.shape.print(&print())))?;
        self.accept(read(setting))
    }

    pub(super) fn accept<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(problem) => {
                self.problem.get_or_insert(problem);
                None
            }
        }
    }
}
