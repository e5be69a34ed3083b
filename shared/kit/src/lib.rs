//! Everything that a step needs and that is not its lesson.
//!
//! A game is one type with three traits: [`Play`] (what a tick does), [`Draw`] (how it looks) and
//! [`Scene`] (its state as text). [`App`] runs it, in a window or from a scene, and hands each
//! tick a [`Kit`], which holds input, chance, sound and saved data.

#![warn(missing_docs, missing_debug_implementations)]

mod app;
mod chance;
mod describe;
mod draw;
mod fields;
mod game;
mod history;
mod input;
mod kit;
mod message;
mod options;
mod panics;
mod platform;
mod player;
mod record;
mod report;
mod save;
mod session;
mod sound;
mod time;
mod timeline;
mod window;

pub use app::{App, File, print};
pub use chance::Dice;
pub use draw::{
    Picture, draw_disc, draw_label, draw_label_centred, draw_label_right, draw_rounded_rectangle,
    flash, label_width, rgb,
};
pub use fields::{AsRun, Count, Fields};
pub use files::decode_text;
pub use game::{Draw, Play, Scene};
pub use input::Button;
pub use kit::Kit;
pub use message::Message;
#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use platform::web::print_in_page;
pub use report::fail;
#[doc(inline)]
pub use scene::{Key, board::Run};
pub use sound::Sound;
pub use time::{TICK, ticks};

/// A [`Picture`] from a PNG file, whose path is given as for `include_bytes!`.
#[macro_export]
macro_rules! picture {
    ($file:literal) => {
        $crate::Picture::named($file, include_bytes!($file))
    };
}

/// A [`Sound`] with this name from a WAV file, whose path is given as for `include_bytes!`.
#[macro_export]
macro_rules! sound {
    ($name:literal, $file:literal) => {
        $crate::Sound::new($name, include_bytes!($file)).from_file($file)
    };
}
