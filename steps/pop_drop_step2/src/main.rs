//! Pop Drop, step 2: Aiming and bouncing.
//!
//! A launcher fires a piece, which bounces off the walls.
//! Left and Right aim. Space fires.

mod board;
mod draw;
mod game;
mod scene;
mod settings;
mod shot;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Pop Drop", WIDTH, HEIGHT).run(Game::new);
}
