//! Block Slide, step 1: The board, drawn from a list.
//!
//! Five blocks, drawn afresh every frame. There is nothing to press yet.

mod board;
mod draw;
mod game;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Block Slide", WIDTH, HEIGHT).run(Game::new);
}
