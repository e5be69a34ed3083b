//! A game of your own.
//!
//! Click or tap a square to flip it and its four neighbours. Light all the stars.

mod board;
mod draw;
mod game;
mod scene;
mod settings;

use kit::App;

use game::Game;
use settings::{HEIGHT, WIDTH};

fn main() {
    App::new("Starlight", WIDTH, HEIGHT).run(Game::new);
}
