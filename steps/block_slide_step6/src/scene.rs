//! The state as text and back, for scenes and tests. It is plumbing: you can skip this file.

use kit::{Fields, Run, Scene};

use crate::board::Block;
use crate::game::{Game, Phase};
use crate::settings::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        if let Some(runs) = scene.runs(&to_runs(&self.board.blocks), COLS, ROWS, LONGEST) {
            self.board.blocks = to_blocks(&runs);
            self.drag = None;
            self.chosen = None;
            self.phase = Phase::Ready;
        }
        let held = self.drag.as_ref().map(|drag| drag.index);
        scene.derived_point("hand", held.map(|index| self.board.blocks[index].drawn));
        scene.count("score", &mut self.score);
        let next_row = to_runs(&self.next_row);
        if let Some(runs) = scene.row_of_runs("next_row", &next_row, COLS, ROWS, LONGEST) {
            self.next_row = to_blocks(&runs);
        }
        let mut over = self.phase == Phase::Over;
        if scene.yes_no("over", &mut over) && over != (self.phase == Phase::Over) {
            self.phase = if over { Phase::Over } else { Phase::Ready };
        }
        scene.count("best", &mut self.best);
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
