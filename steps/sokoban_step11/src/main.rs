//! Sokoban, step 11: Stuck crates.
//!
//! A crate that can never reach a goal is marked with a cross.
//! The arrow keys move. R starts the level again. U or Z takes back a move.
//! Escape opens the menu, and Enter picks a level.

mod attempt;
mod board;
mod draw;
mod draw_marks;
mod draw_menu;
mod game;
mod input;
mod layout;
mod menu;
mod pack;
mod scene;
mod settings;
mod square;
mod stuck;
mod tiles;
mod view;
mod walk;
mod warehouse;

use std::rc::Rc;

use crate::game::Game;
use crate::pack::Pack;
use crate::settings::*;

fn main() {
    let mut app = kit::App::new("Sokoban", WIDTH, HEIGHT);
    let help = "play this collection of levels (text, .slc or JSON)";
    let (name, result) = match app.file_flag("--levels", help, levels::MOST_MEBIBYTES) {
        Some(file) => (file.name, Pack::read(&file.bytes)),
        None => ("levels.json".to_string(), Pack::built_in()),
    };
    let pack = match result {
        Ok(pack) => Rc::new(pack),
        Err(error) => kit::fail(format!("{name}: {error}")),
    };
    app.run(move |_kit| Game::new(Rc::clone(&pack)));
}
