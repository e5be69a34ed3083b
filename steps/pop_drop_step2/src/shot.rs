//! A piece in the air.

use kit::TICK;
use macroquad::math::{Vec2, vec2};

use crate::board::Kind;
use crate::settings::*;

pub const LAUNCHER: Vec2 = vec2(LAUNCHER_X, LAUNCHER_Y);

/// An arrow one pixel long that points this way.
pub fn direction(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub kind: Kind,
    pub position: Vec2,
    velocity: Vec2,
}

impl Shot {
    pub fn new(kind: Kind, aim: f32) -> Shot {
        Shot {
            kind,
            position: LAUNCHER,
            velocity: direction(aim) * SHOT_SPEED,
        }
    }

    pub fn fly(&mut self) {
        self.position += self.velocity * TICK;

        // It is the shot's edge that meets a wall, so its centre stops a radius short.
        let leftmost = LEFT_WALL + RADIUS;
        let rightmost = RIGHT_WALL - RADIUS;
        if self.position.x < leftmost || self.position.x > rightmost {
            self.position.x = self.position.x.clamp(leftmost, rightmost);
            self.velocity.x = -self.velocity.x;
        }
    }
}
