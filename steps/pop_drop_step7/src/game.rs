//! What is remembered, and what one tick does to it.

use assets::pop_drop::{DROP, FIRE, LEVEL, OVER, POP, STICK};
use kit::{Button, Key, Kit, Message, Play, TICK};
use macroquad::math::Rect;

use crate::board::{Board, Kind, Spot, random_kind};
use crate::effects::Effects;
use crate::level::Level;
use crate::settings::*;
use crate::shot::Shot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Playing,
    Cleared { ticks_left: u32 },
    Over,
}

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub aim: f32,
    pub loaded: Kind,
    pub next: Kind,
    pub shot: Option<Shot>,
    pub score: u32,
    pub effects: Effects,
    pub misses: usize,
    pub state: State,
    pub level: Level,
    pub best: u32,
    beat_the_best: bool,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        let level = Level { number: 1 };
        let board = Board::new(level, &mut kit.dice);
        let kinds = board.kinds_left();
        Game {
            board,
            aim: STRAIGHT_UP,
            loaded: random_kind(&kinds, &mut kit.dice),
            next: random_kind(&kinds, &mut kit.dice),
            shot: None,
            score: 0,
            effects: Effects::default(),
            misses: 0,
            state: State::Playing,
            level,
            best: kit.best(),
            beat_the_best: false,
        }
    }

    fn start_level(&mut self, kit: &mut Kit) {
        self.board = Board::new(self.level, &mut kit.dice);
        let kinds = self.board.kinds_left();
        self.loaded = random_kind(&kinds, &mut kit.dice);
        self.next = random_kind(&kinds, &mut kit.dice);
        self.misses = 0;
        self.state = State::Playing;
    }

    fn aim_and_fire(&mut self, kit: &mut Kit) {
        if kit.held(Key::Left) {
            self.aim -= TURN_SPEED * TICK;
        }
        if kit.held(Key::Right) {
            self.aim += TURN_SPEED * TICK;
        }
        self.aim = self.aim.clamp(FURTHEST_LEFT, FURTHEST_RIGHT);

        if kit.pressed(Key::Space) && self.shot.is_none() {
            self.shot = Some(Shot::new(self.loaded, self.aim));
            kit.play(FIRE);
        }
    }

    fn move_shot(&mut self, kit: &mut Kit) {
        if let Some(mut shot) = self.shot {
            shot.fly();
            if self.board.stops(shot.position) {
                self.shot = None;
                let popped = self.land(shot, kit);
                self.end_turn(popped, kit);
            } else {
                // `shot` is a copy, so we must store it back in the game.
                self.shot = Some(shot);
            }
        }
    }

    /// Returns whether anything popped.
    fn land(&mut self, shot: Shot, kit: &mut Kit) -> bool {
        // On a full board there is no spot, and the shot is thrown away.
        if let Some(spot) = self.board.nearest_free(shot.position) {
            self.board.put(spot, shot.kind);
            let group = self.board.flood(vec![spot], Some(shot.kind));
            if group.len() >= FEWEST_TO_POP {
                self.pop(group, kit);
                self.drop_loose(kit);
                return true;
            }
            kit.play(STICK);
        }
        false
    }

    fn pop(&mut self, group: Vec<Spot>, kit: &mut Kit) {
        kit.play(POP);
        for spot in group {
            if let Some(kind) = self.board.take(spot) {
                let position = spot.centre(self.board.ceiling());
                self.effects.add_popped(kind, position);
                self.add_points(POP_POINTS, kit);
            }
        }
    }

    fn drop_loose(&mut self, kit: &mut Kit) {
        for spot in self.board.loose() {
            self.let_fall(spot);
            self.add_points(FALL_POINTS, kit);
        }
    }

    fn let_fall(&mut self, spot: Spot) {
        if let Some(kind) = self.board.take(spot) {
            let position = spot.centre(self.board.ceiling());
            self.effects.add_fallen(kind, position);
        }
    }

    fn add_points(&mut self, points: u32, kit: &mut Kit) {
        // A plain `+` would panic on passing the largest `u32`.
        self.score = self.score.saturating_add(points);
        if self.score > self.best {
            self.best = self.score;
            self.beat_the_best = true;
            kit.save_best(self.best);
        }
    }

    fn end_turn(&mut self, popped: bool, kit: &mut Kit) {
        if !popped {
            self.add_miss(kit);
        } else if self.misses > 0 {
            self.misses -= 1;
        }

        if self.board.kinds_left().is_empty() {
            self.clear_level(kit);
        } else if self.board.is_past_the_line() {
            self.state = State::Over;
            // The message stops the ticks, which would freeze the effects in mid-air.
            self.effects = Effects::default();
            kit.shake(OVER_SHAKE);
            kit.play(OVER);
        } else {
            self.reload(kit);
        }
    }

    fn add_miss(&mut self, kit: &mut Kit) {
        self.misses += 1;
        if self.misses >= self.level.meter_boxes() {
            self.misses = 0;
            self.board.drops += 1;
            kit.shake(DROP_SHAKE);
            kit.play(DROP);
        }
    }

    /// A kind that has left the board could never pop, so it is never loaded.
    fn reload(&mut self, kit: &mut Kit) {
        let kinds = self.board.kinds_left();
        self.loaded = self.next;
        if !kinds.contains(&self.loaded) {
            self.loaded = random_kind(&kinds, &mut kit.dice);
        }
        self.next = random_kind(&kinds, &mut kit.dice);
    }

    fn clear_level(&mut self, kit: &mut Kit) {
        for steel in self.board.filled() {
            self.let_fall(steel);
        }
        self.add_points(LEVEL_POINTS * self.level.number as u32, kit);
        self.level.number += 1;
        let ticks_left = kit::ticks(CLEARED_SECONDS);
        self.state = State::Cleared { ticks_left };
        kit.play(LEVEL);
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.effects.tick();
        if let State::Cleared { ticks_left } = &mut self.state {
            // At 0 the message appears, and that stops the ticks.
            *ticks_left -= 1;
            return;
        }
        self.aim_and_fire(kit);
        self.move_shot(kit);
    }

    fn message(&self) -> Option<Message> {
        match self.state {
            State::Playing => None,
            State::Cleared { ticks_left: 0 } => {
                let text = format!("Cleared!\nNext comes level {}.", self.level.number);
                Some(Message::new(&text, "Go"))
            }
            State::Cleared { .. } => None,
            // In a browser, a game in another tab may have saved a higher best score.
            State::Over if self.beat_the_best && self.score >= self.best => {
                let text = format!("Game over\nYou scored {}: a new best!", self.score);
                Some(Message::new(&text, "Play again"))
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
            self.start_level(kit);
        }
    }

    fn buttons(&self) -> Vec<Button> {
        vec![
            Button::arrow(Key::Left, Rect::new(24.0, 740.0, 112.0, 140.0)),
            Button::arrow(Key::Right, Rect::new(140.0, 740.0, 112.0, 140.0)),
            Button::new("Fire", Key::Space, Rect::new(280.0, 740.0, 136.0, 140.0)),
        ]
    }
}
