//! What holds for any Sokoban board and any file, tried on many from fixed seeds.

// The step's own modules, of which these tests use only a part.
#![allow(dead_code)]

#[path = "../../../steps/sokoban_step9/src/board.rs"]
mod board;
#[path = "../../../steps/sokoban_step9/src/collection.rs"]
mod collection;
#[path = "../../../steps/sokoban_step9/src/error.rs"]
mod error;
#[path = "../../../steps/sokoban_step9/src/game.rs"]
mod game;
#[path = "../../../steps/sokoban_step9/src/input.rs"]
mod input;
#[path = "../../../steps/sokoban_step9/src/json.rs"]
mod json;
#[path = "../../../steps/sokoban_step9/src/letters.rs"]
mod letters;
#[path = "../../../steps/sokoban_step9/src/menu.rs"]
mod menu;
#[path = "../../../steps/sokoban_step9/src/rows.rs"]
mod rows;
#[path = "../../../steps/sokoban_step9/src/settings.rs"]
mod settings;
#[path = "../../../steps/sokoban_step9/src/slc.rs"]
mod slc;
#[path = "../../../steps/sokoban_step9/src/square.rs"]
mod square;
#[path = "../../../steps/sokoban_step9/src/text.rs"]
mod text;
#[path = "../../../steps/sokoban_step9/src/tiles.rs"]
mod tiles;
#[path = "../../../steps/sokoban_step9/src/view.rs"]
mod view;

mod files;
mod play;
mod screens;
