//! A bare window.
//!
//! Each game's first step starts from here.

mod draw;
mod game;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Bare window", WIDTH, HEIGHT).run(Game::new);
}
