//! Block Slide, step 4: Falling and clearing.
//!
//! After a move, blocks fall, and full rows clear and score.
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
