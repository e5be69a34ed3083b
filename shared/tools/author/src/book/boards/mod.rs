//! Boards, read from the rows of a scene and drawn as SVG.

mod draw;
mod style;
mod written;

use std::ops::Range;
use std::rc::Rc;

use super::html::{self, escape};
use engine::game::{Game, Shape};
pub use style::{BoardStyle, Drawing};

/// Something that an author has drawn over a spot.
#[derive(Clone)]
enum Overlay {
    Mark,
    Ring,
    Label(String),
}

#[derive(Clone)]
pub struct Board {
    game: Game,
    drawing: Rc<Drawing>,
    cells: Vec<Vec<char>>,
    /// The rows to draw. Those outside are empty.
    drawn: Range<usize>,
    overlays: Vec<(usize, usize, Overlay)>,
    caption: String,
    /// How many rows the ceiling has come down, where the scene says.
    drops: Option<usize>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.cells == other.cells
    }
}

impl Board {
    /// Just these rows. Short ones are filled out with empty spots.
    fn new(style: &BoardStyle, rows: &[String]) -> Board {
        let read = |row: &String| {
            let row = match style.game.shape {
                Shape::Map => return row.trim_end().replace([' ', '_'], "-").chars().collect(),
                Shape::Honeycomb => row.to_uppercase(),
                _ => row.clone(),
            };
            row.split_whitespace().flat_map(str::chars).collect()
        };
        let mut board = Board {
            game: style.game,
            drawing: style.drawing.clone(),
            cells: rows.iter().map(read).collect(),
            drawn: 0..rows.len(),
            overlays: Vec::new(),
            caption: String::new(),
            drops: None,
        };
        board.fill_rows();
        board
    }

    /// The whole board that a scene means by these rows.
    pub fn whole(style: &BoardStyle, rows: &[String]) -> Board {
        Board::new(style, rows).filled_out()
    }

    /// Takes note of the danger line's field among a scene's lines, or those that `show` printed.
    pub fn with_fields<'a>(mut self, mut lines: impl Iterator<Item = &'a str>) -> Board {
        self.drops = lines.find_map(|line| {
            let (name, value) = line.trim().split_once(' ')?;
            (self.drawing.danger.as_ref()? == name).then(|| value.trim().parse().ok())?
        });
        self
    }

    /// The first row that is past the red line. It is the last row, until the ceiling drops.
    fn danger_row(&self) -> Option<usize> {
        self.cells.len().checked_sub(self.drops?.checked_add(1)?)
    }

    /// Adds the empty rows that a scene may leave out.
    pub fn filled_out(mut self) -> Board {
        let height = self.game.size.map_or(0, |(rows, _)| rows);
        let missing = height.saturating_sub(self.cells.len());
        let empty_rows = vec![Vec::new(); missing];
        if self.is_honeycomb() {
            self.cells.extend(empty_rows);
        } else {
            self.cells.splice(0..0, empty_rows);
            for (row, ..) in &mut self.overlays {
                *row += missing;
            }
        }
        self.drawn = 0..self.cells.len();
        self.fill_rows();
        self
    }

    fn is_honeycomb(&self) -> bool {
        self.game.shape == Shape::Honeycomb
    }

    fn empty(&self) -> char {
        match self.game.shape {
            Shape::Map => '-',
            _ => '.',
        }
    }

    /// 1 for the rows of a honeycomb that sit half a spot to the right, and hold one fewer.
    fn stagger(&self, row: usize) -> usize {
        if self.is_honeycomb() { row % 2 } else { 0 }
    }

    /// The length of the longest row.
    fn columns(&self) -> usize {
        self.cells.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn fill_rows(&mut self) {
        let empty = self.empty();
        // A figure may show only a corner of a square grid, but a honeycomb is always full width.
        let width = match self.game.size {
            Some((rows, columns)) if self.is_honeycomb() || self.cells.len() >= rows => columns,
            _ => self.columns(),
        };
        for row in 0..self.cells.len() {
            let width = self.cells[row].len().max(width - self.stagger(row));
            self.cells[row].resize(width, empty);
        }
    }

    /// The drawing, its caption, and the same board as text. `handles` is for a figure's script.
    pub fn html(&self, handles: bool) -> String {
        let caption = match self.caption.as_str() {
            "" => String::new(),
            caption => html::element("p", "caption", &html::inline(caption)),
        };
        format!(
            "<div class=\"board\">{}<details class=\"as-text\"><summary>As text</summary>\
             <pre>{}</pre><p>{}</p></details>{caption}</div>",
            draw::svg(self, handles),
            escape(&self.text()),
            escape(&self.notes()),
        )
    }

    fn text(&self) -> String {
        let row = |index: usize| {
            let letters: Vec<String> = self.cells[index].iter().map(char::to_string).collect();
            match self.game.shape {
                Shape::Honeycomb => " ".repeat(index % 2) + &letters.join(" "),
                _ => letters.concat(),
            }
        };
        self.drawn.clone().map(row).collect::<Vec<_>>().join("\n")
    }

    fn notes(&self) -> String {
        let mut notes = self.drawing.key.clone();
        if self.drawn.len() < self.cells.len() {
            let first = self.drawn.start;
            let last = self.drawn.end - 1;
            notes += &format!(" These are rows {first} to {last}; the rest are empty.");
        }
        if let Some(row) = self.danger_row() {
            notes += &format!(" The red line is above row {row}.");
        }
        for (row, col, overlay) in &self.overlays {
            let what = match overlay {
                Overlay::Mark => "marked".into(),
                Overlay::Ring => "ringed".into(),
                Overlay::Label(text) => format!("labelled {text}"),
            };
            notes += &format!(" Row {row}, column {col} is {what}.");
        }
        notes
    }
}

/// Leaves out the far rows that are empty in all of these boards, which are to be compared.
pub fn trim<'a>(boards: impl IntoIterator<Item = &'a mut Board>) {
    const MIN_ROWS: usize = 4;
    let mut boards: Vec<&mut Board> = boards.into_iter().collect();
    boards.retain(|board| board.game.shape != Shape::Map);
    // A honeycomb's pieces hang from the top. On other boards they rest on the floor.
    let depth = |board: &Board| {
        let is_used = |row: &Vec<char>| row.iter().any(|&cell| cell != '.');
        let mut rows = board.cells.iter();
        if board.is_honeycomb() {
            Some(rows.rposition(is_used)? + 1)
        } else {
            Some(board.cells.len() - rows.position(is_used)?)
        }
    };
    let deepest = boards.iter().filter_map(|board| depth(board)).max();
    let rows = deepest.map_or(0, |depth| depth + 1).max(MIN_ROWS);
    for board in &mut boards {
        let height = board.cells.len();
        let rows = rows.min(height);
        board.drawn = if board.is_honeycomb() {
            0..rows
        } else {
            height - rows..height
        };
    }
}
