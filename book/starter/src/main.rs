//! A game of your own.
//!
//! Click a square to flip it and its four neighbours. Light all the stars.

mod board;
mod draw;
mod game;
mod scene;
mod settings;

use kit::App;

use game::Game;
use settings::{HEIGHT, WIDTH};

fn main() {
    // The title also names the saved best, so give each game its own.
    App::new("Starlight", WIDTH, HEIGHT).run(Game::new);
}
