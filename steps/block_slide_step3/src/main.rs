//! Block Slide, step 3: Dragging.
//!
//! A block slides along its row, as far as there is room.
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
