//! Where things go: one layout for a wide window, and one for an upright phone.

use macroquad::math::{Rect, Vec2, vec2};

use crate::settings::*;

const UPRIGHT_WIDTH: f32 = 640.0;
const UPRIGHT_HEIGHT: f32 = 1152.0;

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Wide,
    Upright,
}

impl Layout {
    pub fn size(self) -> Vec2 {
        match self {
            Layout::Wide => vec2(WIDTH, HEIGHT),
            Layout::Upright => vec2(UPRIGHT_WIDTH, UPRIGHT_HEIGHT),
        }
    }

    pub fn map_area(self) -> Rect {
        Rect::new(12.0, 12.0, self.size().x - 24.0, STRIP_TOP - 24.0)
    }

    /// For a level's title and author.
    pub fn names_area(self) -> Rect {
        match self {
            Layout::Wide => Rect::new(270.0, STRIP_TOP + 7.0, 560.0, 56.0),
            Layout::Upright => Rect::new(24.0, STRIP_TOP + 64.0, 592.0, 56.0),
        }
    }

    /// For the menu's six jump buttons: one row of six, or three rows of two.
    pub fn jump_area(self, index: usize) -> Rect {
        match self {
            Layout::Wide => Rect::new(16.0 + index as f32 * 208.0, 770.0, 208.0, 150.0),
            Layout::Upright => {
                // Jumps backwards are on the left, and the shortest jumps are at the top.
                let x = [16.0, 16.0, 16.0, 324.0, 324.0, 324.0][index];
                let y = [1040.0, 940.0, 840.0, 840.0, 940.0, 1040.0][index];
                Rect::new(x, y, 300.0, 100.0)
            }
        }
    }
}
