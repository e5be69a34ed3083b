//! Sokoban, step 5: Walls.
//!
//! Only bare floor and goals can be walked into.
//! The arrow keys move.

mod board;
mod draw;
mod game;
mod json;
mod scene;
mod settings;
mod square;
mod tiles;
mod view;

use assets::sokoban::LEVELS;

use crate::game::Game;
use crate::settings::*;

fn main() {
    let levels = match json::read_levels(LEVELS) {
        Ok(levels) => levels,
        Err(cause) => kit::fail(format!("levels.json: {cause}")),
    };
    kit::App::new("Sokoban", WIDTH, HEIGHT).run(move |_kit| Game::new(levels.clone()));
}
