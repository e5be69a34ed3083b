//! What is remembered, and what one tick does to it.

use assets::tetris::{CLEAR, DROP, FOUR, HOLD, LEVEL, LOCK, MOVE, OVER, TURN};
use kit::{Button, Key, Kit, Message, Play, TICK};

use crate::bag::Bag;
use crate::board::Board;
use crate::controls::{BUTTONS, Controls};
use crate::kicks;
use crate::lock_delay::LockDelay;
use crate::piece::{Kind, Piece, Turn};
use crate::settings::*;
use crate::timer::Timer;

#[derive(Debug, PartialEq)]
pub enum State {
    Playing,
    Paused,
    Over,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub piece: Piece,
    /// Ticks since the piece last fell a row.
    fall_timer: f32,
    pub state: State,
    pub next: Kind,
    pub lines: u32,
    pub score: u32,
    pub best: u32,
    bag: Bag,
    pub held: Option<Kind>,
    pub can_hold: bool,
    lock_delay: LockDelay,
    controls: Controls,
    /// The rows of the last clear, and how much longer they glow. These are only for drawing.
    pub flash_rows: Vec<usize>,
    pub flash: Timer,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let mut bag = Bag::new();
        let piece = Piece::new(bag.deal(&mut kit.dice));
        Game {
            board: Board::new(),
            piece,
            fall_timer: 0.0,
            state: State::Playing,
            next: bag.deal(&mut kit.dice),
            lines: 0,
            score: 0,
            best: kit.best(),
            bag,
            held: None,
            can_hold: true,
            lock_delay: LockDelay::new(piece),
            controls: Controls::new(),
            flash_rows: Vec::new(),
            flash: Timer::new(0),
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
        self.lock_delay = LockDelay::new(piece);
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

    fn turn(&mut self, turn: Turn, kit: &mut Kit) {
        let mut tries = kicks::tries(self.piece, turn);
        if !self.lock_delay.may_lift() {
            tries.retain(|copy| copy.row >= self.piece.row);
        }
        if let Some(&copy) = tries.iter().find(|&&copy| self.board.fits(copy)) {
            if copy.row < self.piece.row {
                self.lock_delay.count_lift();
            }
            self.lock_delay.restart();
            kit.play(TURN);
            self.piece = copy;
        }
    }

    fn steer(&mut self, kit: &mut Kit) {
        if let Some(direction) = self.controls.sideways(kit)
            && self.try_move(self.piece.moved(direction, 0))
        {
            self.lock_delay.restart();
            kit.play(MOVE);
        }
        if kit.pressed(Key::Down) && self.try_move(self.piece.moved(0, 1)) {
            self.add_points(DOWN_POINTS, kit);
        }
        if kit.pressed(Key::Up) {
            self.turn(Turn::Clockwise, kit);
        }
        if kit.pressed(Key::Z) {
            self.turn(Turn::Anticlockwise, kit);
        }
    }

    fn hold(&mut self, kit: &mut Kit) {
        match self.held.replace(self.piece.kind) {
            Some(kind) => self.start(Piece::new(kind)),
            None => self.start_next(kit),
        }
        self.can_hold = false;
        kit.play(HOLD);
    }

    fn hard_drop(&mut self, kit: &mut Kit) {
        let dropped = self.board.dropped(self.piece);
        let rows = dropped.row.abs_diff(self.piece.row);
        self.add_points(DROP_POINTS * rows, kit);
        self.piece = dropped;
        kit.play(DROP);
        self.lock(kit);
    }

    fn fall(&mut self, kit: &mut Kit) {
        let ticks_per_row = self.seconds_per_row() / TICK;
        let soft_drop = self.controls.soft_drop(kit);
        self.fall_timer += if soft_drop { SOFT_DROP_SPEED } else { 1.0 };
        // At the top levels, one tick is long enough for several rows.
        while self.fall_timer >= ticks_per_row {
            self.fall_timer -= ticks_per_row;
            if self.try_move(self.piece.moved(0, 1)) && soft_drop {
                self.add_points(DOWN_POINTS, kit);
            }
        }

        let resting = !self.board.fits(self.piece.moved(0, 1));
        if self.lock_delay.tick(self.piece, resting) {
            kit.play(LOCK);
            self.lock(kit);
        }
    }

    fn lock(&mut self, kit: &mut Kit) {
        self.board.add(self.piece);
        if !self.piece.is_above_the_well() {
            self.clear_rows(kit);
        }
        if self.piece.is_above_the_well() || self.board.is_past_the_line() {
            self.state = State::Over;
            kit.play(OVER);
        } else {
            self.start_next(kit);
            self.can_hold = true;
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

        if !full.is_empty() {
            self.celebrate(full, kit);
        }
        if self.level() > level {
            kit.play(LEVEL);
        }
    }

    fn celebrate(&mut self, rows: Vec<usize>, kit: &mut Kit) {
        if rows.len() >= MAX_FULL_ROWS {
            kit.play(FOUR);
            kit.shake(FOUR_ROWS_SHAKE);
        } else {
            kit.play(CLEAR);
        }
        self.flash_rows = rows;
        self.flash = Timer::new(FLASH_TICKS);
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        if kit.pressed(Key::P) || kit.pressed(Key::Escape) {
            self.state = State::Paused;
            return;
        }
        self.flash.tick();
        if kit.pressed(Key::C) && self.can_hold {
            self.hold(kit);
        }
        self.steer(kit);
        if kit.pressed(Key::Space) {
            self.hard_drop(kit);
        } else {
            self.fall(kit);
        }
    }

    fn message(&self) -> Option<Message> {
        match self.state {
            State::Playing => None,
            State::Paused => {
                let message = Message::new("Paused", "Carry on");
                Some(message.or_key(Key::P).or_key(Key::Escape))
            }
            State::Over => {
                let text = format!("Game over\nYou scored {}.", self.score);
                Some(Message::new(&text, "Play again"))
            }
        }
    }

    fn close_message(&mut self, kit: &mut Kit) {
        if self.state == State::Over {
            *self = Game::new(kit);
        } else {
            self.state = State::Playing;
        }
    }

    fn buttons(&self) -> Vec<Button> {
        BUTTONS.to_vec()
    }
}
