//! The list of blocks, and its rules.

use kit::{Dice, TICK};
use macroquad::math::{Vec2, vec2};
use rand::RngExt;

use crate::settings::*;

pub fn x_of(col: i32) -> f32 {
    LEFT + col as f32 * SQUARE
}

pub fn y_of(row: i32) -> f32 {
    TOP + row as f32 * SQUARE
}

pub fn col_at(x: f32) -> i32 {
    ((x - LEFT) / SQUARE).floor() as i32
}

pub fn row_at(y: f32) -> i32 {
    ((y - TOP) / SQUARE).floor() as i32
}

/// Row 0 is the top, and `col` is the block's left end.
#[derive(Debug)]
pub struct Block {
    pub row: i32,
    pub col: i32,
    pub length: i32,
    /// Where its picture is, in pixels. No rule looks at this.
    pub drawn: Vec2,
}

impl Block {
    pub fn new(row: i32, col: i32, length: i32) -> Block {
        Block {
            row,
            col,
            length,
            drawn: vec2(x_of(col), y_of(row)),
        }
    }

    fn covers(&self, row: i32, col: i32) -> bool {
        row == self.row && col >= self.col && col < self.col + self.length
    }

    /// Where it really is, in pixels.
    pub fn place(&self) -> Vec2 {
        vec2(x_of(self.col), y_of(self.row))
    }

    pub fn glide(&mut self) {
        // A share above 1.0 would carry the picture past the block.
        let share = (GLIDE_SPEED * TICK).min(1.0);
        self.drawn += (self.place() - self.drawn) * share;
    }
}

pub fn random_row(row: i32, dice: &mut Dice) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut has_gap = false;
    let mut col = 0;
    while col < COLS {
        if dice.random_bool(GAP_CHANCE) {
            has_gap = true;
            col += 1;
        } else {
            let wanted = dice.random_range(1..=LONGEST);
            let length = wanted.min(COLS - col);
            blocks.push(Block::new(row, col, length));
            col += length;
        }
    }
    // A full row would clear with no help from the player.
    if !has_gap {
        blocks.pop();
    }
    blocks
}

#[derive(Debug)]
pub struct Board {
    pub blocks: Vec<Block>,
}

impl Board {
    pub fn new(dice: &mut Dice) -> Board {
        let mut blocks = Vec::new();
        for row in ROWS - START_ROWS..ROWS {
            blocks.extend(random_row(row, dice));
        }
        Board { blocks }
    }

    /// The index of the block that covers this square, if any does.
    pub fn block_at(&self, row: i32, col: i32) -> Option<usize> {
        for index in 0..self.blocks.len() {
            if self.blocks[index].covers(row, col) {
                return Some(index);
            }
        }
        None
    }

    /// The walls and the floor count as taken.
    pub fn is_free(&self, row: i32, col: i32) -> bool {
        col >= 0 && col < COLS && row < ROWS && self.block_at(row, col).is_none()
    }

    fn can_fall(&self, block: &Block) -> bool {
        for col in block.col..block.col + block.length {
            if !self.is_free(block.row + 1, col) {
                return false;
            }
        }
        true
    }

    /// Lowers each block that can fall by one row. Returns whether any did.
    pub fn fall(&mut self) -> bool {
        let mut fell = false;
        // Bottom rows first, so that a pile falls together.
        for row in (0..ROWS).rev() {
            for index in 0..self.blocks.len() {
                let block = &self.blocks[index];
                if block.row == row && self.can_fall(block) {
                    self.blocks[index].row += 1;
                    fell = true;
                }
            }
        }
        fell
    }

    pub fn full_rows(&self) -> Vec<i32> {
        let mut rows = Vec::new();
        for row in 0..ROWS {
            let mut taken = 0;
            for block in &self.blocks {
                if block.row == row {
                    taken += block.length;
                }
            }
            if taken == COLS {
                rows.push(row);
            }
        }
        rows
    }

    /// Returns how many rows were cleared.
    pub fn clear_full_rows(&mut self) -> u32 {
        let rows = self.full_rows();
        self.blocks.retain(|block| !rows.contains(&block.row));
        rows.len() as u32
    }
}
