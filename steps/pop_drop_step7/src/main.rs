//! Pop Drop, step 7: The whole game.
//!
//! Levels, steel, the next piece, a best score, sound and touch controls.
//! Left and Right aim. Space fires.

mod board;
mod draw;
mod effects;
mod game;
mod level;
mod scene;
mod settings;
mod shot;

use crate::game::Game;
use crate::settings::*;

const OPENING: &str = "Pop Drop
Join three of a kind to pop them.
Whatever they held up falls too.
Misses bring the ceiling down.

Tap the buttons, or use keys.
Left and Right aim. Space fires.";

fn main() {
    kit::App::new("Pop Drop", WIDTH, HEIGHT)
        .opening(OPENING, "Play")
        .run(Game::new);
}
