//! Choosing a block with the arrows.

use kit::{Key, Kit};

use crate::board::{Block, Board};

pub fn pressed_key(kit: &Kit) -> Option<Key> {
    for key in [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space] {
        if kit.pressed(key) {
            return Some(key);
        }
    }
    None
}

fn middle(block: &Block) -> f32 {
    block.col as f32 + block.length as f32 / 2.0
}

/// The nearest block in the arrow's direction. If there is none, this returns `chosen`.
pub fn next_block(board: &Board, chosen: usize, arrow: Key) -> usize {
    let from = &board.blocks[chosen];
    let mut nearest = chosen;
    let mut shortest = (i32::MAX, f32::MAX);
    for index in 0..board.blocks.len() {
        let down = board.blocks[index].row - from.row;
        let across = middle(&board.blocks[index]) - middle(from);
        let is_that_way = match arrow {
            Key::Left => down == 0 && across < 0.0,
            Key::Right => down == 0 && across > 0.0,
            Key::Up => down < 0,
            Key::Down => down > 0,
            _ => false,
        };
        // Rows come first, so that Up and Down never skip a row that has a block in it.
        let distance = (down.abs(), across.abs());
        if is_that_way && distance < shortest {
            nearest = index;
            shortest = distance;
        }
    }
    nearest
}
