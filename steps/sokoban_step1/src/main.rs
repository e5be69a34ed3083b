//! Sokoban, step 1: The tile sheet.
//!
//! One picture is cut into tiles, and a room is built from them. There is nothing to press yet.

mod board;
mod draw;
mod game;
mod scene;
mod settings;
mod tiles;
mod view;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Sokoban", WIDTH, HEIGHT).run(Game::new);
}
