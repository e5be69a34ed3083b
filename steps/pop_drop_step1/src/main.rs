//! Pop Drop, step 1: The honeycomb.
//!
//! A board of pieces, drawn afresh every frame. There is nothing to press yet.

mod board;
mod draw;
mod game;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Pop Drop", WIDTH, HEIGHT).run(Game::new);
}
