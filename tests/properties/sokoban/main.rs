//! What holds for any Sokoban board, tried on many from fixed seeds.

// The step's own modules, of which these tests use only a part.
#![allow(dead_code)]

#[path = "../../../steps/sokoban_step9/src/board.rs"]
mod board;
#[path = "../../../steps/sokoban_step9/src/game.rs"]
mod game;
#[path = "../../../steps/sokoban_step9/src/input.rs"]
mod input;
#[path = "../../../steps/sokoban_step9/src/layout.rs"]
mod layout;
#[path = "../../../steps/sokoban_step9/src/menu.rs"]
mod menu;
#[path = "../../../steps/sokoban_step9/src/pack.rs"]
mod pack;
#[path = "../../../steps/sokoban_step9/src/settings.rs"]
mod settings;
#[path = "../../../steps/sokoban_step9/src/square.rs"]
mod square;
#[path = "../../../steps/sokoban_step9/src/tiles.rs"]
mod tiles;
#[path = "../../../steps/sokoban_step9/src/view.rs"]
mod view;

mod picture;
mod play;
mod screens;
