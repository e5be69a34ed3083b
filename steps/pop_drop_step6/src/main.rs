//! Pop Drop, step 6: The danger meter.
//!
//! Misses bring the ceiling down, and a piece past the red line ends the game.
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
