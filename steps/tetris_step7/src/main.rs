//! Tetris, step 7: The whole game.
//!
//! A moment to slide before locking, keys that repeat, pause, sound and touch controls.
//! Left, Right and Down move the piece. Up turns it.
//! Z turns it the other way.
//! Space drops it, and C holds it.
//! P or Escape pauses.

mod bag;
mod board;
mod controls;
mod draw;
mod game;
mod kicks;
mod lock_delay;
mod piece;
mod scene;
mod settings;
mod timer;

use crate::game::Game;
use crate::settings::*;

const OPENING: &str = "Tetris
Fill a row to clear it.
Keep the pile under the red line.

Tap the buttons, or use keys.
Left, Right and Down move.
Up and Z turn. Space drops.
C holds. P pauses.";

fn main() {
    kit::App::new("Tetris", WIDTH, HEIGHT)
        .opening(OPENING, "Play")
        .run(Game::new);
}
