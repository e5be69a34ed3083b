//! Block Slide, step 2: Random rows.
//!
//! Every game starts with different blocks. There is nothing to press yet.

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
