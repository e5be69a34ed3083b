//! Draws a board as SVG. Its colours are in `book/theme/boards.css`.

use super::{Board, Overlay};
use crate::book::html::escape;
use engine::game::Shape;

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
    let across = board.drawing.cell;
    // A honeycomb's rows tuck into each other.
    let down = match board.game.shape {
        Shape::Honeycomb => (across * 7).div_ceil(8),
        _ => across,
    };
    // A few rows from somewhere in a tall well have no numbers that would be true.
    let size = board.game.size;
    let is_numbered =
        board.is_honeycomb() || size.is_none_or(|(rows, _)| board.cells.len() == rows);
    let grid = Grid {
        board,
        across,
        down,
        margin: if is_numbered { MARGIN } else { EDGE },
    };
    let width = grid.margin + board.columns() * across + EDGE;
    let height = grid.margin + board.drawn.len() * down + (across - down) + EDGE;

    let mut svg = format!(
        "<svg class=\"{}\" role=\"img\" \
         aria-label=\"A {} board. The same board follows as text.\" \
         viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\">",
        board.game.name(),
        board.game.title(),
    );
    if is_numbered {
        svg += &grid.numbers();
    }
    svg += &grid.ground();
    if board.drops.is_some_and(|drops| drops > 0) {
        svg += &grid.horizontal_line("ceiling", grid.margin - 1);
    }
    if let Some(row) = board.danger_row()
        && (board.drawn.start..=board.drawn.end).contains(&row)
    {
        svg += &grid.horizontal_line("danger", grid.centre(row, 0).1 - down / 2);
    }
    svg.extend(grid.spots().map(|(row, col)| grid.piece(row, col)));
    for (row, col, overlay) in &board.overlays {
        if board.drawn.contains(row) {
            svg += &grid.overlay(*row, *col, overlay);
        }
    }
    if handles {
        for (row, col) in grid.spots() {
            let letter = escape(&board.cells[row][col].to_string());
            let attributes = format!(
                "class=\"spot\" data-row=\"{row}\" data-col=\"{col}\" data-letter=\"{letter}\""
            );
            svg += &grid.outline(row, col, &attributes);
        }
    }
    svg + "</svg>"
}

fn text(x: usize, y: usize, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\">{}</text>", escape(text))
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

    /// The numbers of the rows and columns.
    fn numbers(&self) -> String {
        let mut numbers = String::new();
        for row in self.board.drawn.clone() {
            numbers += &text(MARGIN / 2, self.centre(row, 0).1, &row.to_string());
        }
        for col in 0..self.board.columns() {
            let x = MARGIN + col * self.across + self.across / 2;
            numbers += &text(x, MARGIN / 2 + 1, &col.to_string());
        }
        format!("<g class=\"numbers\">{numbers}</g>")
    }

    fn horizontal_line(&self, class: &str, y: usize) -> String {
        let x = self.margin;
        let length = self.board.columns() * self.across;
        format!("<path class=\"{class}\" d=\"M{x} {y}h{length}\"/>")
    }

    fn overlay(&self, row: usize, col: usize, overlay: &Overlay) -> String {
        match overlay {
            Overlay::Mark => self.outline(row, col, "class=\"overlay mark\""),
            Overlay::Ring => self.outline(row, col, "class=\"overlay ring\""),
            Overlay::Label(text) => {
                let (x, y) = self.centre(row, col);
                let text = escape(text);
                format!("<text class=\"overlay label\" x=\"{x}\" y=\"{y}\">{text}</text>")
            }
        }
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
        let (x, y) = self.centre(row, col);
        let reach = self.across / 2 - inset;
        let left = x - reach;
        let top = y - reach;
        let height = 2 * reach;
        let width = height + (length - 1) * self.across;
        format!(
            "<rect {attributes} x=\"{left}\" y=\"{top}\" \
             width=\"{width}\" height=\"{height}\" rx=\"{radius}\"/>"
        )
    }

    fn outline(&self, row: usize, col: usize, attributes: &str) -> String {
        let radius = if self.board.is_honeycomb() {
            self.across / 2
        } else {
            4
        };
        self.tile((row, col), 1, 0, radius, attributes)
    }

    /// The empty spots, as one path of thick dots. The style sheet shapes the dots.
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
        let letter = cells[col];
        let spot = (row, col);
        let (x, y) = self.centre(row, col);
        if let Some(tile) = self.board.drawing.tiles.get(&letter) {
            let tile = tile.trim().replace('\n', "");
            return format!("<g transform=\"translate({x} {y})\">{tile}</g>");
        }
        if letter == self.board.empty() {
            return String::new();
        }
        let label = |x: usize| text(x, y, &letter.to_string());
        let kind = if letter.is_ascii_alphanumeric() {
            letter.to_ascii_uppercase()
        } else {
            '_'
        };
        let falling = if letter.is_lowercase() {
            " falling"
        } else {
            ""
        };
        let class = format!("class=\"piece kind-{kind}{falling}\"");
        match self.board.game.shape {
            Shape::Honeycomb => self.tile(spot, 1, 1, self.across / 2, &class) + &label(x),
            Shape::Grid if letter.is_lowercase() => self.tile(spot, 1, 2, 2, &class),
            Shape::Grid | Shape::Map | Shape::Table => self.tile(spot, 1, 1, 2, &class) + &label(x),
            Shape::Runs => {
                // `2222` is two blocks, so count from where the run of this digit starts.
                let length = letter.to_digit(10).map_or(1, |digit| digit.max(1) as usize);
                let is_same = |cell: &&char| **cell == letter;
                let before = cells[..col].iter().rev().take_while(is_same).count();
                if before % length != 0 {
                    return String::new();
                }
                let length = cells[col..].iter().take(length).take_while(is_same).count();
                self.tile(spot, length, 2, 6, &class) + &label(x + (length - 1) * self.across / 2)
            }
        }
    }
}
