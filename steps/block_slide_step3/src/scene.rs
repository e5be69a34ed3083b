//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Run, Scene};

use crate::board::Block;
use crate::game::Game;
use crate::settings::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(runs) = scene.runs(&to_runs(&self.board.blocks), COLS, ROWS, LONGEST) {
            self.board.blocks = to_blocks(&runs);
            self.drag = None;
        }
        let held = self.drag.as_ref().map(|drag| drag.index);
        scene.derived_point("hand", held.map(|index| self.board.blocks[index].drawn));
    }
}

#[rustfmt::skip]
fn to_runs(blocks: &[Block]) -> Vec<Run> {
    blocks.iter().map(|b| Run { row: b.row, col: b.col, length: b.length }).collect()
}

#[rustfmt::skip]
fn to_blocks(runs: &[Run]) -> Vec<Block> {
    runs.iter().map(|run| Block::new(run.row, run.col, run.length)).collect()
}
