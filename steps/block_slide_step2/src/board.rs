//! The list of blocks, and its rules.

use kit::Dice;
use rand::RngExt;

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
}
