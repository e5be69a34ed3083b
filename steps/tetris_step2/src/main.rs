//! Tetris, step 2: Falling and landing.
//!
//! Pieces fall and pile up, until the pile crosses the red line.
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
