//! Tetris, step 4: Score and speed.
//!
//! Rows score, every ten lines make the pieces fall faster, and the best score is kept.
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
