//! Tetris, step 6: Drop, ghost and hold.
//!
//! A ghost shows where the piece would land, and one piece can be saved for later.
//! Left, Right and Down move the piece. Up turns it.
//! Z turns it the other way.
//! Space drops it, and C holds it.

mod bag;
mod board;
mod draw;
mod game;
mod kicks;
mod piece;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Tetris", WIDTH, HEIGHT).run(Game::new);
}
