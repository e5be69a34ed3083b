//! What is remembered, and what one tick does to it.

use assets::block_slide::{CLEAR, OVER, SLIDE};
use kit::{Key, Kit, Message, Play};

use crate::board::{Block, Board, random_row};
use crate::drag::Drag;
use crate::keys::{next_block, pressed_key};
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
    /// The block that the arrows have chosen, or `None` while the pointer is in charge.
    pub chosen: Option<usize>,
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
            chosen: None,
            phase,
            ticks_left: 0,
            score: 0,
            next_row: random_row(ROWS, &mut kit.dice),
            has_risen: false,
            best: kit.best(),
            beat_the_best: false,
        }
    }

    fn take_input(&mut self, kit: &mut Kit) {
        if kit.pointer_pressed() {
            self.chosen = None;
        }
        match (self.chosen, pressed_key(kit)) {
            (Some(chosen), Some(key)) => self.use_key(chosen, key, kit),
            (Some(_), None) => {}
            (None, Some(_)) if self.drag.is_none() && !self.board.blocks.is_empty() => {
                self.chosen = Some(0);
            }
            (None, _) => self.use_pointer(kit),
        }
    }

    fn use_key(&mut self, chosen: usize, key: Key, kit: &mut Kit) {
        if let Some(drag) = &mut self.drag {
            match key {
                Key::Left => drag.follow(drag.x - SQUARE),
                Key::Right => drag.follow(drag.x + SQUARE),
                Key::Space => self.let_go(kit),
                _ => {}
            }
        } else if key == Key::Space {
            // As if the pointer had pressed on the block's corner.
            self.drag = Drag::grab(&self.board, self.board.blocks[chosen].place());
        } else {
            self.chosen = Some(next_block(&self.board, chosen, key));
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
                kit.play(SLIDE);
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
            // Blocks have left the list, so the index would now mean another block, or none.
            self.chosen = None;
            self.wait(Phase::Settling, BEAT_SECONDS);
        } else if !self.board.full_rows().is_empty() {
            kit.play(CLEAR);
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
        kit.play(OVER);
        // The message stops the ticks, which would freeze every picture in mid-glide.
        for block in &mut self.board.blocks {
            block.drawn = block.place();
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        match self.phase {
            Phase::Ready => self.take_input(kit),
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
