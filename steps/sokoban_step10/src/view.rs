//! Where each square goes in the picture.

use macroquad::math::{Rect, Vec2, vec2};

use crate::board::{Board, LAYERS};
use crate::settings::*;
use crate::square::Square;
use crate::tiles::NOTHING;

#[derive(Debug)]
pub struct View {
    /// Where the grid's top-left corner is drawn.
    corner: Vec2,
    /// The side of one square, in pixels.
    size: f32,
}

impl View {
    /// Puts a grid of squares in the middle of `area`, as large as will fit.
    pub fn fit(cols: usize, rows: usize, area: Rect) -> View {
        let fits_across = area.w / cols as f32;
        let fits_down = area.h / rows as f32;
        let size = fits_across.min(fits_down).min(LARGEST_SQUARE);
        let corner = area.center() - vec2(cols as f32, rows as f32) * size / 2.0;
        View { corner, size }
    }

    /// Fits the player and the part of the map that has tiles, and leaves out the empty edges.
    pub fn around(board: &Board, area: Rect) -> View {
        let mut top_left = vec2(board.player.x as f32, board.player.y as f32);
        let mut bottom_right = top_left;
        for (x, column) in board.map.iter().enumerate() {
            let top = column.iter().position(|cell| *cell != [NOTHING; LAYERS]);
            let bottom = column.iter().rposition(|cell| *cell != [NOTHING; LAYERS]);
            if let (Some(top), Some(bottom)) = (top, bottom) {
                top_left = top_left.min(vec2(x as f32, top as f32));
                bottom_right = bottom_right.max(vec2(x as f32, bottom as f32));
            }
        }
        let squares = bottom_right - top_left + 1.0;
        let mut view = View::fit(squares.x as usize, squares.y as usize, area);
        view.corner -= top_left * view.size;
        view
    }

    /// `position` is in squares, and the answer is in pixels.
    pub fn place(&self, position: Vec2) -> Rect {
        let x = self.corner.x + position.x * self.size;
        let y = self.corner.y + position.y * self.size;
        Rect::new(x, y, self.size, self.size)
    }

    /// The square that this pixel is in, which may be off the map.
    pub fn square_at(&self, pixel: Vec2) -> Square {
        let position = ((pixel - self.corner) / self.size).floor();
        Square {
            x: position.x as i32,
            y: position.y as i32,
        }
    }
}
