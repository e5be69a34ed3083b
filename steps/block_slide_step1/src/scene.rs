//! The state as text and back, for scenes and tests. Paste its changes: you need not study them.

use kit::{AsRun, Fields, Run, Scene};

use crate::board::Block;
use crate::game::Game;
use crate::settings::*;

impl Scene for Game {
    fn fields(&mut self, scene: &mut Fields) {
        scene.list(&mut self.board.blocks, COLS, ROWS, 4);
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
