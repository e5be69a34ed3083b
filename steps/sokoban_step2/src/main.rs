//! Sokoban, step 2: Levels from a file.
//!
//! The room comes from `levels.json`, in layers. There is nothing to press yet.

mod board;
mod draw;
mod game;
mod json;
mod scene;
mod settings;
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
