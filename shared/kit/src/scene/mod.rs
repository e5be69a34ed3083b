//! Scenes: a board and what the player does, as text.

mod boards;
mod fields;
mod lines;
mod lists;
mod player;
mod record;
mod script;
mod words;

pub use boards::Run;
pub use fields::Fields;
pub(crate) use fields::Shown;
use files::decode_text;
pub use lists::AsRun;
pub(crate) use player::Player;
pub(crate) use record::{Recorder, is_recording};
pub(crate) use script::{Script, Setting};
pub(crate) use words::nearest;

/// In mebibytes.
pub(crate) const LARGEST_SCENE: usize = 8;
const MOST_SECONDS: u32 = 24 * 60 * 60;
const MOST_TICKS: u32 = MOST_SECONDS * crate::time::TICKS_A_SECOND;

/// What is wrong with a scene, and where.
#[derive(Debug)]
pub(crate) struct Problem {
    line: usize,
    cause: String,
}
