//! Sokoban, step 9: Everyone's levels.
//!
//! `--levels FILE` plays a collection in text, XML or JSON, with levels of any size.
//! The arrow keys move. R starts the level again. U or Z takes back a move.
//! Escape opens the menu, and Enter picks a level.

mod board;
mod collection;
mod draw;
mod draw_menu;
mod error;
mod game;
mod input;
mod json;
mod letters;
mod menu;
mod rows;
mod scene;
mod settings;
mod slc;
mod square;
mod text;
mod tiles;
mod view;

use std::rc::Rc;

use assets::sokoban::LEVELS;

use crate::collection::Collection;
use crate::game::Game;
use crate::settings::*;

fn main() {
    let mut app = kit::App::new("Sokoban", WIDTH, HEIGHT);
    let help = "play this collection of levels (text, .slc or JSON)";
    let (name, result) = match app.file_flag("--levels", help, MOST_MEBIBYTES) {
        Some(file) => (file.name, Collection::read(&file.bytes)),
        None => ("levels.json".to_string(), Collection::built_in(LEVELS)),
    };
    let collection = match result {
        Ok(collection) => Rc::new(collection),
        Err(error) => kit::fail(format!("{name}: {error}")),
    };
    app.run(move |_kit| Game::new(collection.clone()));
}
