//! Fitting a level of any size into the picture.

use macroquad::math::{Rect, Vec2, vec2};

use crate::board::{Board, LAYERS};
use crate::settings::*;
use crate::tiles::NOTHING;

const MARGIN: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct View {
    /// Where the map's top-left corner is drawn.
    corner: Vec2,
    /// The side of one square, in pixels.
    size: f32,
}

impl View {
    /// Centres the player and the part of the map that has tiles.
    pub fn fit(board: &Board) -> View {
        let mut least = vec2(board.player.x as f32, board.player.y as f32);
        let mut most = least;
        for (x, column) in board.map.iter().enumerate() {
            let top = column.iter().position(|cell| *cell != [NOTHING; LAYERS]);
            let bottom = column.iter().rposition(|cell| *cell != [NOTHING; LAYERS]);
            if let (Some(top), Some(bottom)) = (top, bottom) {
                least = least.min(vec2(x as f32, top as f32));
                most = most.max(vec2(x as f32, bottom as f32));
            }
        }
        let squares = most - least + 1.0;
        let room = vec2(WIDTH, STRIP_TOP);
        let size = ((room - MARGIN * 2.0) / squares)
            .min_element()
            .min(LARGEST_SQUARE);
        let corner = (room - squares * size) / 2.0 - least * size;
        View { corner, size }
    }

    /// `position` is in squares, and the answer is in pixels.
    pub fn place(self, position: Vec2) -> Rect {
        let x = self.corner.x + position.x * self.size;
        let y = self.corner.y + position.y * self.size;
        Rect::new(x, y, self.size, self.size)
    }
}
