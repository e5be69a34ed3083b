//! Drawing that macroquad does not offer: smooth discs, rounded corners, crisp text and pictures.

mod atlas;
mod label;
mod mipmap;
mod picture;
mod shapes;

use std::cell::Cell;

pub use label::{draw_label, draw_label_centred, draw_label_right, label_width};
pub(crate) use label::{size_to_fit, start_reading_font};
use macroquad::color::Color;
pub use picture::Picture;
pub use shapes::{draw_disc, draw_rounded_rectangle};

thread_local! {
    /// Pixels of the screen to one pixel of the game. The window sets it before each frame.
    pub(crate) static SCALE: Cell<f32> = const { Cell::new(1.0) };
    /// Has the player turned off shake and flashes?
    pub(crate) static CALM: Cell<bool> = const { Cell::new(false) };
}

/// How much to enlarge messages and button labels, since a wide game shrinks more to fit a phone.
pub(crate) fn zoom(game: macroquad::math::Vec2) -> f32 {
    (game.x / 800.0).max(1.0)
}

/// A colour from its red, green and blue, each from 0 to 255.
pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
    Color::from_rgba(red, green, blue, 255)
}

/// The colour for a flash drawn over something: as given, or a faint tint for a player who has
/// turned flashes off.
pub fn flash(colour: Color) -> Color {
    if CALM.get() {
        colour.with_alpha(colour.a * 0.15)
    } else {
        colour
    }
}
