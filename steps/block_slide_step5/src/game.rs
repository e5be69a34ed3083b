//! What is remembered, and what one tick does to it.

use kit::{Kit, Message, Play};

use crate::board::{Block, Board, random_row};
use crate::drag::Drag;
use crate::settings::*;

#[derive(Debug, PartialEq)]
pub enum Phase {
    /// Between turns, when the player may move a block.
    Ready,
    Settling,
    Flashing,
    Over,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub drag: Option<Drag>,
    pub phase: Phase,
    /// The ticks to wait before the next beat of the turn.
    ticks_left: u32,
    pub score: u32,
    pub next_row: Vec<Block>,
    has_risen: bool,
    pub best: u32,
    beat_the_best: bool,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let board = Board::new(&mut kit.dice);
        // An empty board offers no move, so we start a turn, which raises a row.
        let phase = if board.blocks.is_empty() {
            Phase::Settling
        } else {
            Phase::Ready
        };
        Game {
            board,
            drag: None,
            phase,
            ticks_left: 0,
            score: 0,
            next_row: random_row(ROWS, &mut kit.dice),
            has_risen: false,
            best: kit.best(),
            beat_the_best: false,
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
            self.let_go(kit);
        }
    }

    fn let_go(&mut self, kit: &mut Kit) {
        if let Some(drag) = self.drag.take() {
            let block = &mut self.board.blocks[drag.index];
            if block.col != drag.nearest_col() {
                block.col = drag.nearest_col();
                self.has_risen = false;
                self.beat(kit);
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
    fn beat(&mut self, kit: &mut Kit) {
        if self.board.fall() {
            self.wait(Phase::Settling, BEAT_SECONDS);
        } else if self.phase == Phase::Flashing {
            let rows = self.board.clear_full_rows();
            self.score_rows(rows);
            self.wait(Phase::Settling, BEAT_SECONDS);
        } else if !self.board.full_rows().is_empty() {
            self.wait(Phase::Flashing, FLASH_SECONDS);
        } else if !self.has_risen || self.board.blocks.is_empty() {
            self.rise(kit);
        } else {
            self.phase = Phase::Ready;
        }
        self.keep_best(kit);
    }

    fn wait(&mut self, phase: Phase, seconds: f32) {
        self.phase = phase;
        self.ticks_left = kit::ticks(seconds);
    }

    fn count_down(&mut self, kit: &mut Kit) {
        if self.ticks_left > 1 {
            self.ticks_left -= 1;
        } else {
            self.beat(kit);
        }
    }

    fn score_rows(&mut self, rows: u32) {
        self.score += ROW_POINTS * rows * rows;
    }

    fn keep_best(&mut self, kit: &mut Kit) {
        if self.score > self.best {
            self.best = self.score;
            self.beat_the_best = true;
            kit.save_best(self.best);
        }
    }

    fn rise(&mut self, kit: &mut Kit) {
        let after_that = random_row(ROWS, &mut kit.dice);
        let new_row = std::mem::replace(&mut self.next_row, after_that);
        self.board.rise(new_row);
        self.has_risen = true;

        if self.board.has_overflowed() {
            self.end_game(kit);
        } else {
            self.wait(Phase::Settling, BEAT_SECONDS);
        }
    }

    fn end_game(&mut self, kit: &mut Kit) {
        self.phase = Phase::Over;
        kit.shake(OVER_SHAKE);
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        match self.phase {
            Phase::Ready => self.use_pointer(kit),
            Phase::Settling | Phase::Flashing => self.count_down(kit),
            Phase::Over => {}
        }
        self.glide();
    }

    fn message(&self) -> Option<Message> {
        if self.phase != Phase::Over {
            return None;
        }
        // In a browser, a game in another tab may have saved a higher best score.
        let verdict = if self.beat_the_best && self.score >= self.best {
            format!("You scored {}: a new best!", self.score)
        } else {
            format!("You scored {}. The best is {}.", self.score, self.best)
        };
        Some(Message::new(&format!("Game over\n{verdict}"), "Play again"))
    }

    fn close_message(&mut self, kit: &mut Kit) {
        *self = Game::new(kit);
    }
}
