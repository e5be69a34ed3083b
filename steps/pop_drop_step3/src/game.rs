//! What is remembered, and what one tick does to it.

use kit::{Key, Kit, Play, TICK};

use crate::board::{Board, Kind, random_kind};
use crate::settings::*;
use crate::shot::Shot;

#[derive(Debug)]
pub struct Game {
    pub board: Board,
    pub aim: f32,
    pub loaded: Kind,
    pub shot: Option<Shot>,
}

impl Game {
    pub fn new(kit: &mut Kit) -> Game {
        Game {
            board: Board::new(&mut kit.dice),
            aim: STRAIGHT_UP,
            loaded: random_kind(&mut kit.dice),
            shot: None,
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
        }
    }
}

impl Play for Game {
    fn tick(&mut self, kit: &mut Kit) {
        self.aim_and_fire(kit);
        self.move_shot(kit);
    }
}
