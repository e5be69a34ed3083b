//! Pieces that have left the board, and are only there to be watched.

use kit::TICK;
use macroquad::math::Vec2;

use crate::board::Kind;
use crate::settings::*;

#[derive(Debug)]
pub struct Popped {
    pub kind: Kind,
    pub position: Vec2,
    /// In seconds.
    pub age: f32,
}

#[derive(Debug)]
pub struct Fallen {
    pub kind: Kind,
    pub position: Vec2,
    speed: f32,
}

#[derive(Debug, Default)]
pub struct Effects {
    pub popped: Vec<Popped>,
    pub fallen: Vec<Fallen>,
}

impl Effects {
    pub fn add_popped(&mut self, kind: Kind, position: Vec2) {
        self.popped.push(Popped {
            kind,
            position,
            age: 0.0,
        });
    }

    pub fn add_fallen(&mut self, kind: Kind, position: Vec2) {
        self.fallen.push(Fallen {
            kind,
            position,
            speed: HOP_SPEED,
        });
    }

    pub fn tick(&mut self) {
        for piece in &mut self.popped {
            piece.age += TICK;
        }
        self.popped.retain(|piece| piece.age < POP_SECONDS);

        for piece in &mut self.fallen {
            piece.speed += GRAVITY * TICK;
            piece.position.y += piece.speed * TICK;
        }
        self.fallen
            .retain(|piece| piece.position.y < HEIGHT + RADIUS);
    }
}
