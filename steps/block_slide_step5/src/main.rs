//! Block Slide, step 5: A new row every move.
//!
//! The blocks rise, and one pushed off the top ends the game.
//! Drag a block with the mouse or a finger.

mod board;
mod drag;
mod draw;
mod game;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Block Slide", WIDTH, HEIGHT).run(Game::new);
}
