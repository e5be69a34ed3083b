//! Pop Drop, step 4: Popping.
//!
//! Three or more of a kind pop, and score.
//! Left and Right aim. Space fires.

mod board;
mod draw;
mod game;
mod scene;
mod settings;
mod shot;

use crate::game::Game;
use crate::settings::*;

fn main() {
    kit::App::new("Pop Drop", WIDTH, HEIGHT).run(Game::new);
}
