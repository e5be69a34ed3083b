//! Where each square goes in the picture.

use macroquad::math::{Rect, Vec2, vec2};

use crate::settings::*;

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

    /// `position` is in squares, and the answer is in pixels.
    pub fn place(&self, position: Vec2) -> Rect {
        let x = self.corner.x + position.x * self.size;
        let y = self.corner.y + position.y * self.size;
        Rect::new(x, y, self.size, self.size)
    }
}
