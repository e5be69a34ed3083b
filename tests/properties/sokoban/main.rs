//! Property tests of the finished Sokoban, on many boards from fixed seeds.

// The step's own modules, of which these tests use only a part. Their unit tests come with them.
#![allow(dead_code)]

#[path = "../../../steps/sokoban_step13/src/attempt.rs"]
mod attempt;
#[path = "../../../steps/sokoban_step13/src/board.rs"]
mod board;
#[path = "../../../steps/sokoban_step13/src/game.rs"]
mod game;
#[path = "../../../steps/sokoban_step13/src/grid.rs"]
mod grid;
#[path = "../../../steps/sokoban_step13/src/hint.rs"]
mod hint;
#[path = "../../../steps/sokoban_step13/src/input.rs"]
mod input;
#[path = "../../../steps/sokoban_step13/src/layout.rs"]
mod layout;
#[path = "../../../steps/sokoban_step13/src/menu.rs"]
mod menu;
#[path = "../../../steps/sokoban_step13/src/pack.rs"]
mod pack;
#[path = "../../../steps/sokoban_step13/src/search.rs"]
mod search;
#[path = "../../../steps/sokoban_step13/src/settings.rs"]
mod settings;
#[path = "../../../steps/sokoban_step13/src/square.rs"]
mod square;
#[path = "../../../steps/sokoban_step13/src/stuck.rs"]
mod stuck;
#[path = "../../../steps/sokoban_step13/src/tiles.rs"]
mod tiles;
#[path = "../../../steps/sokoban_step13/src/view.rs"]
mod view;
#[path = "../../../steps/sokoban_step13/src/walk.rs"]
mod walk;
#[path = "../../../steps/sokoban_step13/src/warehouse.rs"]
mod warehouse;

mod picture;
mod play;
mod screens;
mod survey;
