//! The block that the player is dragging.

use macroquad::math::Vec2;

use crate::board::{Board, col_at, row_at, x_of};
use crate::settings::*;

#[derive(Debug)]
pub struct Drag {
    /// The block's index in the board's list.
    pub index: usize,
    /// Where its left end has been dragged to, in pixels.
    pub x: f32,
    /// The distance from its left end to the pointer.
    grip: f32,
    leftmost: f32,
    rightmost: f32,
}

impl Drag {
    /// Takes hold of the block at this point, if there is one.
    pub fn grab(board: &Board, pointer: Vec2) -> Option<Drag> {
        let index = board.block_at(row_at(pointer.y), col_at(pointer.x))?;
        let block = &board.blocks[index];

        let mut left = block.col;
        while board.is_free(block.row, left - 1) {
            left -= 1;
        }
        let mut right = block.col;
        while board.is_free(block.row, right + block.length) {
            right += 1;
        }

        Some(Drag {
            index,
            x: x_of(block.col),
            grip: pointer.x - x_of(block.col),
            leftmost: x_of(left),
            rightmost: x_of(right),
        })
    }

    pub fn follow(&mut self, pointer_x: f32) {
        self.x = (pointer_x - self.grip).clamp(self.leftmost, self.rightmost);
    }

    pub fn nearest_col(&self) -> i32 {
        col_at(self.x + SQUARE / 2.0)
    }
}
