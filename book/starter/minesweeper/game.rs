//! What is remembered, and what one tick does to it.

use kit::{Kit, Message, Play, Sound};
use macroquad::math::Vec2;

use crate::board::{Board, Cover};
use crate::settings::*;

const FLIP: Sound = kit::sound!("flip", "../assets/flip.wav");
const WIN: Sound = kit::sound!("win", "../assets/win.wav");

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    /// The row and column under the mouse.
    pub hovered: Option<(usize, usize)>,
    /// Wins in a row.
    pub streak: u32,
    pub best: u32,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(),
            hovered: None,
            streak: 0,
            best: kit.best(),
        }
    }

    fn open(&mut self, row: usize, col: usize, kit: &mut Kit) {
        if self.board.covers[row][col] != Cover::Closed {
            return;
        }
        if self.board.count_mines() == 0 {
            self.board.lay_mines(row, col, &mut kit.dice);
        }
        self.board.open(row, col);
        kit.play(FLIP);
        if self.board.is_lost() {
            self.streak = 0;
            kit.shake(12.0);
        } else if self.board.is_won() {
            self.streak += 1;
            self.best = self.best.max(self.streak);
            kit.save_best(self.streak);
            kit.play(WIN);
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.hovered = kit.hover().and_then(square_at);
        if kit.pointer_pressed()
            && let Some((row, col)) = square_at(kit.pointer())
        {
            self.open(row, col, kit);
        }
        if let Some((row, col)) = kit.right_clicked().and_then(square_at) {
            self.board.toggle_flag(row, col);
        }
    }

    fn message(&self) -> Option<Message> {
        if self.board.is_lost() {
            Some(Message::new("Boom!", "Try again").low())
        } else if self.board.is_won() {
            Some(Message::new("All clear!", "Another").low())
        } else {
            None
        }
    }

    fn close_message(&mut self, _kit: &mut Kit) {
        self.board = Board::new();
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
