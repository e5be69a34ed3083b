//! Sokoban, step 7: Undo.
//!
//! Moves are quick, are counted, and can be taken back.
//! The arrow keys move. R starts the level again. U or Z takes back a move.

mod attempt;
mod board;
mod draw;
mod game;
mod input;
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
