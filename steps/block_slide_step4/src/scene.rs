//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{AsRun, Fields, Run, Scene};

use crate::board::Block;
use crate::game::{Game, Phase};
use crate::settings::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        let is_new_board = scene.list(&mut self.board.blocks, COLS, ROWS, LONGEST);
        if is_new_board {
            self.drag = None;
            self.phase = Phase::Ready;
        }

        let mut hand = None;
        if let Some(drag) = &self.drag {
            hand = Some(self.board.blocks[drag.index].drawn);
        }
        scene.derived_point("hand", hand);
        scene.count("score", &mut self.score);
    }
}

impl AsRun for Block {
    fn to_run(&self) -> Run {
        Run::new(self.row, self.col, self.length)
    }

    fn from_run(run: Run) -> Block {
        Block::new(run.row, run.col, run.length)
    }
}
