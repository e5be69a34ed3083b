//! A board as SVG. Its colours are in `book/theme/boards.css`.

use super::{Board, Overlay};
use crate::book::html::escape;
use course::game::Shape as Kind;

/// The room for the numbers of the rows and columns, and the edge on the other two sides.
const MARGIN: usize = 18;
const EDGE: usize = 6;

struct Grid<'a> {
    board: &'a Board,
    /// From one spot's centre to the next, across and down.
    across: usize,
    down: usize,
    margin: usize,
}

pub(super) fn svg(board: &Board, handles: bool) -> String {
    let across = board.look.cell;
    // A honeycomb's rows tuck into each other.
    let down = match board.game.shape {
        Kind::Honeycomb => (across * 7).div_ceil(8),
        _ => across,
    };
    // A few rows from somewhere in a tall well have no numbers that would be true.
    let is_numbered = board.game.shape == Kind::Honeycomb
        || board
            .game
            .size
            .is_none_or(|(rows, _)| board.cells.len() == rows);
    let grid = Grid {
        board,
        across,
        down,
        margin: if is_numbered { MARGIN } else { EDGE },
    };
    let columns = board.cells.iter().map(Vec::len).max().unwrap_or(0);
    let width = grid.margin + columns * across + EDGE;
    let height = grid.margin + board.drawn.len() * down + (across - down) + EDGE;

    let mut svg = format!(
        "<svg class=\"{}\" role=\"img\" aria-label=\"A {} board. The same board follows as text.\" \
         viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\">",
        board.game.name(),
        board.game.title(),
    );
    if is_numbered {
        let rows = board
            .drawn
            .clone()
            .map(|row| (MARGIN / 2, grid.centre(row, 0).1, row));
        let columns =
            (0..columns).map(|col| (grid.margin + col * across + across / 2, MARGIN / 2 + 1, col));
        svg += "<g class=\"numbers\">";
        svg.extend(
            rows.chain(columns)
                .map(|(x, y, number)| format!("<text x=\"{x}\" y=\"{y}\">{number}</text>")),
        );
        svg += "</g>";
    }
    svg += &grid.ground();
    let rule = |class: &str, y: usize| {
        format!(
            "<path class=\"{class}\" d=\"M{} {y}h{}\"/>",
            grid.margin,
            columns * across
        )
    };
    if board.drops.is_some_and(|drops| drops > 0) {
        svg += &rule("ceiling", grid.margin - 1);
    }
    if let Some(row) = board
        .danger_row()
        .filter(|row| (board.drawn.start..=board.drawn.end).contains(row))
    {
        svg += &rule("danger", grid.centre(row, 0).1 - down / 2);
    }
    svg.extend(grid.spots().map(|(row, col)| grid.piece(row, col)));
    for (row, col, overlay) in board
        .overlays
        .iter()
        .filter(|(row, ..)| board.drawn.contains(row))
    {
        let (x, y) = grid.centre(*row, *col);
        svg += &match overlay {
            Overlay::Mark => grid.outline(*row, *col, "class=\"overlay mark\""),
            Overlay::Ring => grid.outline(*row, *col, "class=\"overlay ring\""),
            Overlay::Label(text) => format!(
                "<text class=\"overlay label\" x=\"{x}\" y=\"{y}\">{}</text>",
                escape(text)
            ),
        };
    }
    if handles {
        svg.extend(grid.spots().map(|(row, col)| {
            let letter = escape(&board.cells[row][col].to_string());
            grid.outline(
                row,
                col,
                &format!(
                    "class=\"spot\" data-row=\"{row}\" data-col=\"{col}\" data-letter=\"{letter}\""
                ),
            )
        }));
    }
    svg + "</svg>"
}

impl Grid<'_> {
    fn spots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.board
            .drawn
            .clone()
            .flat_map(|row| (0..self.board.cells[row].len()).map(move |col| (row, col)))
    }

    fn centre(&self, row: usize, col: usize) -> (usize, usize) {
        let half = self.across / 2;
        let stagger = self.board.stagger(row) * half;
        let top = self.margin + (row - self.board.drawn.start) * self.down;
        (self.margin + col * self.across + half + stagger, top + half)
    }

    /// A rectangle over `length` spots, set in from their edges.
    fn tile(
        &self,
        (row, col): (usize, usize),
        length: usize,
        inset: usize,
        radius: usize,
        attributes: &str,
    ) -> String {
        let ((x, y), reach) = (self.centre(row, col), self.across / 2 - inset);
        let (left, top, height) = (x - reach, y - reach, 2 * reach);
        let width = height + (length - 1) * self.across;
        format!(
            "<rect {attributes} x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>"
        )
    }

    fn outline(&self, row: usize, col: usize, attributes: &str) -> String {
        let radius = if self.board.game.shape == Kind::Honeycomb {
            self.across / 2
        } else {
            4
        };
        self.tile((row, col), 1, 0, radius, attributes)
    }

    /// Every spot, empty, as one path: a dot of a thick line each. The style sheet shapes the dots.
    fn ground(&self) -> String {
        let dots = self
            .spots()
            .map(|(row, col)| self.centre(row, col))
            // A PDF draws no cap on a line of no length.
            .map(|(x, y)| format!("M{x} {y}h.1"));
        format!(
            "<path class=\"ground\" stroke-width=\"{}\" d=\"{}\"/>",
            self.across - 2,
            dots.collect::<String>()
        )
    }

    fn piece(&self, row: usize, col: usize) -> String {
        let cells = &self.board.cells[row];
        let (letter, spot, (x, y)) = (cells[col], (row, col), self.centre(row, col));
        if let Some(tile) = self.board.look.tile(letter) {
            return format!(
                "<g transform=\"translate({x} {y})\">{}</g>",
                tile.replace('\n', "")
            );
        } else if letter == self.board.empty() {
            return String::new();
        }
        let text = |x: usize| {
            format!(
                "<text x=\"{x}\" y=\"{y}\">{}</text>",
                escape(&letter.to_string())
            )
        };
        let kind = if letter.is_ascii_alphanumeric() {
            letter.to_ascii_uppercase()
        } else {
            '_'
        };
        let class = format!(
            "class=\"piece kind-{kind}{}\"",
            if letter.is_lowercase() {
                " falling"
            } else {
                ""
            }
        );
        match self.board.game.shape {
            Kind::Honeycomb => self.tile(spot, 1, 1, self.across / 2, &class) + &text(x),
            Kind::Grid if letter.is_lowercase() => self.tile(spot, 1, 2, 2, &class),
            Kind::Grid | Kind::Map | Kind::Table => self.tile(spot, 1, 1, 2, &class) + &text(x),
            Kind::Runs => {
                // `2222` is two blocks, so count from where the run of this digit starts.
                let length = letter.to_digit(10).map_or(1, |digit| digit.max(1) as usize);
                let before = cells[..col]
                    .iter()
                    .rev()
                    .take_while(|&&cell| cell == letter)
                    .count();
                let length_here = cells[col..]
                    .iter()
                    .take(length)
                    .take_while(|&&cell| cell == letter)
                    .count();
                match before % length {
                    0 => {
                        self.tile(spot, length_here, 2, 6, &class)
                            + &text(x + (length_here - 1) * self.across / 2)
                    }
                    _ => String::new(),
                }
            }
        }
    }
}
