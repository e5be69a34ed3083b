//! Tetris, step 5: Wall kicks and the bag.
//!
//! A turn that does not fit is nudged until it does, and pieces are dealt fairly.
//! Left, Right and Down move the piece. Up turns it.
//! Z turns it the other way.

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
