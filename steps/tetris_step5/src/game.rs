//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Message, Play, TICK};

use crate::bag::Bag;
use crate::board::Board;
use crate::kicks;
use crate::piece::{Kind, Piece, Turn};
use crate::settings::*;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub piece: Piece,
    /// Ticks since the piece last fell a row.
    fall_timer: f32,
    pub over: bool,
    pub next: Kind,
    pub lines: u32,
    pub score: u32,
    pub best: u32,
    bag: Bag,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let mut bag = Bag::new();
        let piece = Piece::new(bag.deal(&mut kit.dice));
        Game {
            board: Board::new(),
            piece,
            fall_timer: 0.0,
            over: false,
            next: bag.deal(&mut kit.dice),
            lines: 0,
            score: 0,
            best: kit.best(),
            bag,
        }
    }

    pub fn level(&self) -> u32 {
        (1 + self.lines / LINES_PER_LEVEL).min(LAST_LEVEL)
    }

    fn seconds_per_row(&self) -> f32 {
        let levels_up = self.level() - 1;
        let multiplier = SPEED_UP - SPEED_UP_CHANGE * levels_up as f32;
        multiplier.powi(levels_up as i32)
    }

    fn add_points(&mut self, points: u32, kit: &mut Kit) {
        self.score = self.score.saturating_add(points);
        self.best = self.best.max(self.score);
        kit.save_best(self.best);
    }

    pub fn start(&mut self, piece: Piece) {
        self.piece = piece;
        self.fall_timer = 0.0;
    }

    fn start_next(&mut self, kit: &mut Kit) {
        self.start(Piece::new(self.next));
        self.next = self.bag.deal(&mut kit.dice);
    }

    /// Keeps the changed copy of the piece if it fits, and returns whether it fitted.
    fn try_move(&mut self, copy: Piece) -> bool {
        let fits = self.board.fits(copy);
        if fits {
            self.piece = copy;
        }
        fits
    }

    fn turn(&mut self, turn: Turn) {
        let tries = kicks::tries(self.piece, turn);
        if let Some(&copy) = tries.iter().find(|&&copy| self.board.fits(copy)) {
            self.piece = copy;
        }
    }

    fn steer(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::Left) {
            self.try_move(self.piece.moved(-1, 0));
        }
        if kit.pressed(Key::Right) {
            self.try_move(self.piece.moved(1, 0));
        }
        if kit.pressed(Key::Down) && self.try_move(self.piece.moved(0, 1)) {
            self.add_points(DOWN_POINTS, kit);
        }
        if kit.pressed(Key::Up) {
            self.turn(Turn::Clockwise);
        }
        if kit.pressed(Key::Z) {
            self.turn(Turn::Anticlockwise);
        }
    }

    fn fall(&mut self, kit: &mut Kit) {
        let ticks_per_row = self.seconds_per_row() / TICK;
        self.fall_timer += 1.0;
        // At the top levels, one tick is long enough for several rows.
        while self.fall_timer >= ticks_per_row {
            self.fall_timer -= ticks_per_row;
            if !self.try_move(self.piece.moved(0, 1)) {
                self.lock(kit);
                return;
            }
        }
    }

    fn lock(&mut self, kit: &mut Kit) {
        self.board.add(self.piece);
        if !self.piece.is_above_the_well() {
            self.clear_rows(kit);
        }
        if self.piece.is_above_the_well() || self.board.is_past_the_line() {
            self.over = true;
        } else {
            self.start_next(kit);
        }
    }

    fn clear_rows(&mut self, kit: &mut Kit) {
        let full = self.board.full_rows();
        for &row in &full {
            self.board.remove_row(row);
        }
        // The points use the level before this clear. Only a scene can exceed `MAX_FULL_ROWS`.
        let level = self.level();
        self.add_points(CLEAR_POINTS[full.len().min(MAX_FULL_ROWS)] * level, kit);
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
            let text = format!("Game over\nYou scored {}.", self.score);
            Some(Message::new(&text, "Play again"))
        } else {
            None
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        *self = Game::new(kit);
    }
}
