//! Tetris, step 1: Seven pieces.
//!
//! One piece, chosen at random, over an empty well. Nothing stops it yet.
//! Left, Right and Down move the piece. Up turns it.

mod board;
mod draw;
mod game;
mod piece;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Tetris", WIDTH, HEIGHT).run(Game::new);
}
