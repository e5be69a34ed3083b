//! Tetris, step 3: Clearing rows.
//!
//! Full rows go, and a panel shows the next piece.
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
