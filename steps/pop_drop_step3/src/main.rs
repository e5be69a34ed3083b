//! Pop Drop, step 3: Sticking.
//!
//! A shot stops at the first piece it meets, and takes a spot in the honeycomb.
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
