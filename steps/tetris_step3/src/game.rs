//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Message, Play};

use crate::board::Board;
use crate::piece::{Kind, Piece, random_kind};
use crate::settings::*;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub piece: Piece,
    /// Ticks since the piece last fell a row.
    fall_timer: u32,
    pub over: bool,
    pub next: Kind,
    pub lines: u32,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(),
            piece: Piece::new(random_kind(&mut kit.dice)),
            fall_timer: 0,
            over: false,
            next: random_kind(&mut kit.dice),
            lines: 0,
        }
    }

    pub fn start(&mut self, piece: Piece) {
        self.piece = piece;
        self.fall_timer = 0;
    }

    fn start_next(&mut self, kit: &mut Kit) {
        self.start(Piece::new(self.next));
        self.next = random_kind(&mut kit.dice);
    }

    /// Keeps the changed copy of the piece if it fits, and returns whether it fitted.
    fn try_move(&mut self, copy: Piece) -> bool {
        let fits = self.board.fits(copy);
        if fits {
            self.piece = copy;
        }
        fits
    }

    fn steer(&mut self, kit: &Kit) {
        if kit.pressed(Key::Left) {
            self.try_move(self.piece.moved(-1, 0));
        }
        if kit.pressed(Key::Right) {
            self.try_move(self.piece.moved(1, 0));
        }
        if kit.pressed(Key::Down) {
            self.try_move(self.piece.moved(0, 1));
        }
        if kit.pressed(Key::Up) {
            self.try_move(self.piece.turned());
        }
    }

    fn fall(&mut self, kit: &mut Kit) {
        self.fall_timer += 1;
        if self.fall_timer >= kit::ticks(FALL_SECONDS) {
            self.fall_timer = 0;
            if !self.try_move(self.piece.moved(0, 1)) {
                self.lock(kit);
            }
        }
    }

    fn lock(&mut self, kit: &mut Kit) {
        self.board.add(self.piece);
        if !self.piece.is_above_the_well() {
            self.clear_rows();
        }
        if self.piece.is_above_the_well() || self.board.is_past_the_line() {
            self.over = true;
        } else {
            self.start_next(kit);
        }
    }

    fn clear_rows(&mut self) {
        let full = self.board.full_rows();
        for &row in &full {
            self.board.remove_row(row);
        }
        self.lines += full.len() as u32;
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.steer(kit);
        self.fall(kit);
    }

    fn message(&self) -> Option<Message> {
        if self.over {
            let text = "Game over\nThe pile reached the top.";
            Some(Message::new(text, "Play again"))
        } else {
            None
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        *self = Game::new(kit);
    }
}
