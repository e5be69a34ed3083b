//! Pop Drop, step 5: Falling off.
//!
//! Pieces left hanging from nothing fall.
//! Left and Right aim. Space fires.

mod board;
mod draw;
mod effects;
mod game;
mod scene;
mod settings;
mod shot;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Pop Drop", WIDTH, HEIGHT).run(Game::new);
}
