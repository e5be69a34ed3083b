//! What is remembered, and what one tick does to it.

use kit::{Kit, Play};

use crate::board::Board;
use crate::drag::Drag;
use crate::settings::*;

#[derive(Debug, PartialEq)]
pub enum Phase {
    /// Between turns, when the player may move a block.
    Ready,
    Settling,
    Flashing,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub drag: Option<Drag>,
    pub phase: Phase,
    /// The ticks to wait before the next beat of the turn.
    ticks_left: u32,
    pub score: u32,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let board = Board::new(&mut kit.dice);
        Game {
            board,
            drag: None,
            phase: Phase::Ready,
            ticks_left: 0,
            score: 0,
        }
    }

    fn use_pointer(&mut self, kit: &mut Kit) {
        if kit.pointer_pressed() {
            self.drag = Drag::grab(&self.board, kit.pointer());
        }
        if let Some(drag) = &mut self.drag {
            drag.follow(kit.pointer().x);
        }
        if !kit.pointer_held() {
            self.let_go();
        }
    }

    fn let_go(&mut self) {
        if let Some(drag) = self.drag.take() {
            let block = &mut self.board.blocks[drag.index];
            if block.col != drag.nearest_col() {
                block.col = drag.nearest_col();
                self.beat();
            }
        }
    }

    fn glide(&mut self) {
        for block in &mut self.board.blocks {
            block.glide();
        }
        // The held block does not glide, because it must keep up with the pointer.
        if let Some(drag) = &self.drag {
            self.board.blocks[drag.index].drawn.x = drag.x;
        }
    }

    /// Does the next thing that the turn needs, and only that.
    fn beat(&mut self) {
        if self.board.fall() {
            self.wait(Phase::Settling, BEAT_SECONDS);
        } else if self.phase == Phase::Flashing {
            let rows = self.board.clear_full_rows();
            self.score_rows(rows);
            self.wait(Phase::Settling, BEAT_SECONDS);
        } else if !self.board.full_rows().is_empty() {
            self.wait(Phase::Flashing, FLASH_SECONDS);
        } else {
            self.phase = Phase::Ready;
        }
    }

    fn wait(&mut self, phase: Phase, seconds: f32) {
        self.phase = phase;
        self.ticks_left = kit::ticks(seconds);
    }

    fn count_down(&mut self) {
        if self.ticks_left > 1 {
            self.ticks_left -= 1;
        } else {
            self.beat();
        }
    }

    fn score_rows(&mut self, rows: u32) {
        self.score += ROW_POINTS * rows * rows;
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        match self.phase {
            Phase::Ready => self.use_pointer(kit),
            Phase::Settling | Phase::Flashing => self.count_down(),
        }
        self.glide();
    }
}
