//! Boards, read from the rows of a scene and drawn as SVG.

mod draw;
mod look;
mod written;

use std::ops::Range;
use std::rc::Rc;

use super::html::{self, escape};
use course::game::{Game, Shape as Kind};
pub use look::Look;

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
    look: Rc<Look>,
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
    fn new(game: Game, rows: &[String]) -> Board {
        let read = |row: &String| -> Vec<char> {
            match game.shape {
                Kind::Map => row.trim_end().replace([' ', '_'], "-").chars().collect(),
                Kind::Honeycomb => row
                    .to_uppercase()
                    .split_whitespace()
                    .flat_map(str::chars)
                    .collect(),
                _ => row.split_whitespace().flat_map(str::chars).collect(),
            }
        };
        let cells = rows.iter().map(read).collect();
        let mut board = Board {
            game,
            // `contents::faults` reports a faulty table, once for the whole book.
            look: Rc::new(Look::of(game).unwrap_or_default()),
            cells,
            drawn: 0..rows.len(),
            overlays: Vec::new(),
            caption: String::new(),
            drops: None,
        };
        board.fill_rows();
        board
    }

    /// The whole board that a scene means by these rows.
    pub fn whole(game: Game, rows: &[String]) -> Board {
        Board::new(game, rows).filled_out()
    }

    /// Takes note of the danger line's field among a scene's lines, or those that `show` printed.
    pub fn with_fields<'a>(mut self, mut lines: impl Iterator<Item = &'a str>) -> Board {
        self.drops = lines.find_map(|line| {
            let (name, value) = line.trim().split_once(' ')?;
            (self.look.danger.as_ref()? == name).then(|| value.trim().parse().ok())?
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
        let at = if self.game.shape == Kind::Honeycomb {
            self.cells.len()
        } else {
            0
        };
        self.cells.splice(at..at, vec![Vec::new(); missing]);
        self.overlays
            .iter_mut()
            .filter(|_| at == 0)
            .for_each(|(row, ..)| *row += missing);
        self.drawn = 0..self.cells.len();
        self.fill_rows();
        self
    }

    fn empty(&self) -> char {
        if self.game.shape == Kind::Map {
            '-'
        } else {
            '.'
        }
    }

    /// 1 for the rows of a honeycomb that sit half a spot to the right, and hold one fewer.
    fn stagger(&self, row: usize) -> usize {
        usize::from(self.game.shape == Kind::Honeycomb) * (row % 2)
    }

    fn fill_rows(&mut self) {
        let (size, empty) = (self.game.size, self.empty());
        let widest = self.cells.iter().map(Vec::len).max().unwrap_or(0);
        // A figure may show only a corner of a square grid, but a honeycomb is always its full width.
        let is_whole = self.game.shape == Kind::Honeycomb
            || size.is_some_and(|(rows, _)| self.cells.len() >= rows);
        let width = size
            .filter(|_| is_whole)
            .map_or(widest, |(_, columns)| columns);
        for row in 0..self.cells.len() {
            let width = self.cells[row].len().max(width - self.stagger(row));
            self.cells[row].resize(width, empty);
        }
    }

    /// The drawing, its caption, and the same board as text. `handles` is for a figure's script.
    pub fn html(&self, handles: bool) -> String {
        let caption = match self.caption.as_str() {
            "" => String::new(),
            caption => format!("<p class=\"caption\">{}</p>", html::inline(caption)),
        };
        format!(
            "<div class=\"board\">{}<details class=\"as-text\"><summary>As text</summary><pre>{}</pre><p>{}</p></details>{caption}</div>",
            draw::svg(self, handles),
            escape(&self.text()),
            escape(&self.notes()),
        )
    }

    fn text(&self) -> String {
        let row = |index: usize| {
            let letters: Vec<String> = self.cells[index].iter().map(char::to_string).collect();
            match self.game.shape {
                Kind::Honeycomb => " ".repeat(index % 2) + &letters.join(" "),
                _ => letters.concat(),
            }
        };
        self.drawn.clone().map(row).collect::<Vec<_>>().join("\n")
    }

    fn notes(&self) -> String {
        let mut notes = self.look.key.clone();
        if self.drawn.len() < self.cells.len() {
            notes += &format!(
                " These are rows {} to {}; the rest are empty.",
                self.drawn.start,
                self.drawn.end - 1
            );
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
    const FEWEST: usize = 4;
    let mut boards: Vec<&mut Board> = boards
        .into_iter()
        .filter(|board| board.game.shape != Kind::Map)
        .collect();
    // A honeycomb's pieces hang from the top. On other boards they rest on the floor.
    let depth = |board: &Board| {
        let is_used = |row: &Vec<char>| row.iter().any(|&cell| cell != '.');
        match board.game.shape {
            Kind::Honeycomb => board.cells.iter().rposition(is_used).map(|row| row + 1),
            _ => board
                .cells
                .iter()
                .position(is_used)
                .map(|row| board.cells.len() - row),
        }
    };
    let depth = boards
        .iter()
        .filter_map(|board| depth(board))
        .max()
        .map_or(0, |depth| depth + 1)
        .max(FEWEST);
    for board in &mut boards {
        let (height, depth) = (board.cells.len(), depth.min(board.cells.len()));
        board.drawn = if board.game.shape == Kind::Honeycomb {
            0..depth
        } else {
            height - depth..height
        };
    }
}
