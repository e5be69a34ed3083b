//! Block Slide, step 6: The whole game.
//!
//! Sound, an opening message, the danger line and play by keyboard.
//! Drag a block with the mouse or a finger.
//! Or choose one with the arrows: Space takes hold of it, and lets go.

mod board;
mod drag;
mod draw;
mod game;
mod keys;
mod scene;
mod settings;

use crate::game::Game;
use crate::settings::*;

const OPENING: &str = "Block Slide
Drag blocks sideways to fill a row.
Every move brings a new row.
Stay under the red line.

With a keyboard, the arrows
and Space work too.";

fn main() {
    kit::App::new("Block Slide", WIDTH, HEIGHT)
        .opening(OPENING, "Play")
        .run(Game::new);
}
