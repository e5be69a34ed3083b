//! Boards, read from the rows of a scene and drawn as SVG.

mod draw;
mod written;

use std::ops::Range;

use super::html::{self, escape};
use course::game::{Game, Shape as Kind};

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
    cells: Vec<Vec<char>>,
    /// The rows to draw. Those outside are empty.
    drawn: Range<usize>,
    overlays: Vec<(usize, usize, Overlay)>,
    caption: String,
    /// How many rows Pop Drop's ceiling has come down, where the scene says.
    drops: Option<usize>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        self.cells == other.cells
    }
}

/// What the rows of a game's board are like.
struct Shape {
    /// Sokoban's boards are any size.
    size: Option<(usize, usize)>,
    letters: &'static str,
    empty: char,
    key: &'static str,
}

fn shape(game: Game) -> Shape {
    let (size, letters, empty, key) = match game.shape {
        Kind::Honeycomb => (
            Some((12, 8)),
            "",
            '.',
            "A letter is a piece, and a dot an empty spot.",
        ),
        Kind::Runs => (
            Some((10, 8)),
            "123456789",
            '.',
            "A block is its length, once for each square.",
        ),
        Kind::Grid => (
            Some((20, 10)),
            "",
            '.',
            "Capitals are locked; small letters are falling.",
        ),
        Kind::Map => (
            None,
            "#@+$*.",
            '-',
            "# wall, @ player, $ crate, . goal, * crate on a goal, + player on a goal.",
        ),
    };
    Shape {
        size,
        letters,
        empty,
        key,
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

    /// Takes note of a line `drops N` among a scene's lines, or those that `show` printed.
    pub fn with_fields<'a>(mut self, mut lines: impl Iterator<Item = &'a str>) -> Board {
        self.drops = lines.find_map(|line| line.trim().strip_prefix("drops ")?.trim().parse().ok());
        self
    }

    /// The first row that is past Pop Drop's red line. It is the last row, until the ceiling drops.
    fn danger_row(&self) -> Option<usize> {
        self.cells.len().checked_sub(self.drops?.checked_add(1)?)
    }

    /// Adds the empty rows that a scene may leave out.
    pub fn filled_out(mut self) -> Board {
        let height = shape(self.game).size.map_or(0, |(rows, _)| rows);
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

    fn fill_rows(&mut self) {
        let Shape { size, empty, .. } = shape(self.game);
        let widest = self.cells.iter().map(Vec::len).max().unwrap_or(0);
        // A figure may show only a corner of a square grid, but a honeycomb is always its full width.
        let is_whole = self.game.shape == Kind::Honeycomb
            || size.is_some_and(|(rows, _)| self.cells.len() >= rows);
        let width = size
            .filter(|_| is_whole)
            .map_or(widest, |(_, columns)| columns);
        for (index, row) in self.cells.iter_mut().enumerate() {
            let stagger = if self.game.shape == Kind::Honeycomb {
                index % 2
            } else {
                0
            };
            row.resize(row.len().max(width - stagger), empty);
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
        let mut notes = shape(self.game).key.to_owned();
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
    // Pop Drop's pieces hang from the top. In the other games they rest on the floor.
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
