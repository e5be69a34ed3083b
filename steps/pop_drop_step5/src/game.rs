//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play, TICK};

use crate::board::{Board, Kind, Spot, random_kind};
use crate::effects::Effects;
use crate::settings::*;
use crate::shot::Shot;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub aim: f32,
    pub loaded: Kind,
    pub shot: Option<Shot>,
    pub score: u32,
    pub effects: Effects,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(&mut kit.dice),
            aim: STRAIGHT_UP,
            loaded: random_kind(&mut kit.dice),
            shot: None,
            score: 0,
            effects: Effects::default(),
        }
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
        }
    }

    fn move_shot(&mut self, kit: &mut Kit) {
        if let Some(mut shot) = self.shot {
            shot.fly();
            if self.board.stops(shot.position) {
                self.shot = None;
                self.land(shot);
                self.loaded = random_kind(&mut kit.dice);
            } else {
                // `shot` is a copy, so we must store it back in the game.
                self.shot = Some(shot);
            }
        }
    }

    fn land(&mut self, shot: Shot) {
        // On a full board there is no spot, and the shot is thrown away.
        if let Some(spot) = self.board.nearest_free(shot.position) {
            self.board.put(spot, shot.kind);
            let group = self.board.flood(vec![spot], Some(shot.kind));
            if group.len() >= FEWEST_TO_POP {
                self.pop(group);
                self.drop_loose();
            }
        }
    }

    fn pop(&mut self, group: Vec<Spot>) {
        for spot in group {
            if let Some(kind) = self.board.take(spot) {
                let position = spot.centre();
                self.effects.add_popped(kind, position);
                self.score += POP_POINTS;
            }
        }
    }

    fn drop_loose(&mut self) {
        for spot in self.board.loose() {
            self.let_fall(spot);
            self.score += FALL_POINTS;
        }
    }

    fn let_fall(&mut self, spot: Spot) {
        if let Some(kind) = self.board.take(spot) {
            let position = spot.centre();
            self.effects.add_fallen(kind, position);
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.effects.tick();
        self.aim_and_fire(kit);
        self.move_shot(kit);
    }
}
