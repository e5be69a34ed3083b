//! What is remembered, and what one tick does to it.

use kit::{Kit, Message, Play, Sound};
use macroquad::math::Vec2;

use crate::board::Board;
use crate::settings::*;

const FLIP: Sound = kit::sound!("flip", "../assets/flip.wav");
const WIN: Sound = kit::sound!("win", "../assets/win.wav");

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    /// The row and column under the mouse.
    pub hovered: Option<(usize, usize)>,
    pub score: u32,
    pub best: u32,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(&mut kit.dice),
            hovered: None,
            score: 0,
            best: kit.best(),
        }
    }

    fn flip(&mut self, row: usize, col: usize, kit: &mut Kit) {
        self.board.flip(row, col);
        if self.board.is_solved() {
            self.score += 1;
            self.best = self.best.max(self.score);
            kit.save_best(self.score);
            kit.play(WIN);
        } else {
            kit.play(FLIP);
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.hovered = kit.hover().and_then(square_at);
        if kit.pointer_pressed()
            && let Some((row, col)) = square_at(kit.pointer())
        {
            self.flip(row, col, kit);
        }
    }

    fn message(&self) -> Option<Message> {
        if self.board.is_solved() {
            Some(Message::new("All lit!", "Another"))
        } else {
            None
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        self.board = Board::new(&mut kit.dice);
    }
}

/// The row and column of the square at a point, if there is one.
fn square_at(point: Vec2) -> Option<(usize, usize)> {
    let row = (point.y - TOP) / SQUARE;
    let col = (point.x - MARGIN) / SQUARE;
    if row >= 0.0 && row < ROWS as f32 && col >= 0.0 && col < COLS as f32 {
        Some((row as usize, col as usize))
    } else {
        None
    }
}
