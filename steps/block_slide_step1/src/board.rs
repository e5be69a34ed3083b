//! The list of blocks, and its rules.

use crate::settings::*;

pub fn x_of(col: i32) -> f32 {
    LEFT + col as f32 * SQUARE
}

pub fn y_of(row: i32) -> f32 {
    TOP + row as f32 * SQUARE
}

/// Row 0 is the top, and `col` is the block's left end.
#[derive(Debug)]
pub struct Block {
    pub row: i32,
    pub col: i32,
    pub length: i32,
}

impl Block {
    pub fn new(row: i32, col: i32, length: i32) -> Block {
        Block { row, col, length }
    }
}

#[derive(Debug)]
pub struct Board {
    pub blocks: Vec<Block>,
}

impl Board {
    pub fn five_blocks() -> Board {
        let blocks = vec![
            Block::new(9, 0, 3),
            Block::new(9, 4, 4),
            Block::new(8, 1, 2),
            Block::new(8, 5, 1),
            Block::new(7, 2, 4),
        ];
        Board { blocks }
    }
}
