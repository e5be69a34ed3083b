//! Minesweeper.
//!
//! Open every square that has no mine. A number counts the mines that touch it.

mod board;
mod draw;
mod game;
mod scene;
mod settings;

use kit::App;

use game::Game;
use settings::{HEIGHT, WIDTH};

fn main() {
    App::new("Minesweeper", WIDTH, HEIGHT).run(Game::new);
}
