//! Sokoban, step 8: A menu and an ending.
//!
//! A menu of levels, saved progress, sound and touch controls.
//! The arrow keys move. R starts the level again. U or Z takes back a move.
//! Escape opens the menu, and Enter picks a level.

mod attempt;
mod board;
mod draw;
mod draw_menu;
mod game;
mod input;
mod json;
mod menu;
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
