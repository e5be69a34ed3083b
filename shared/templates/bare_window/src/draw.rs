//! The state as a picture.

use kit::{Draw, rgb};
use macroquad::prelude::*;

use crate::game::Game;

const BACKGROUND: Color = rgb(24, 22, 40);

impl Draw for Game {
    fn draw(&self) {
        clear_background(BACKGROUND);
    }
}
