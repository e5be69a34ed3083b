//! Reports what a game has to the web page around it: its title, flag, layouts and inputs.
//!
//! The page asks a spare copy of the program, so nothing that happens here reaches the real game.

use scene::Key;

use crate::input::Extra;
use crate::session::Session;
use crate::{Kit, platform};

/// How many ticks a new game is run for, to see which inputs it reads.
const SAMPLE_TICKS: u32 = 10;
const SAMPLE_SEED: u64 = 1;

pub(crate) fn is_requested() -> bool {
    cfg!(target_arch = "wasm32") && platform::ask("wantsDescription", &[]).is_some()
}

/// Reports each fact as soon as it is known, since the game may panic at any point.
pub(crate) fn report_game(title: &str, file_flag: Option<&str>, mut session: Session) {
    platform::ask("title", &[title]);
    if let Some(flag) = file_flag {
        platform::ask("fileFlag", &[flag]);
    }
    if let Some(opening) = session.opening_text() {
        platform::ask("opening", &[opening]);
    }
    session.restart(SAMPLE_SEED);
    if session.would_turn(true) {
        platform::ask("uprightLayout", &[]);
    }
    for _ in 0..SAMPLE_TICKS {
        // Asking for the buttons notes whether there are any.
        session.buttons();
        session.tick();
        report_inputs(&session.kit);
    }
}

/// Reports the keys that the game has read so far, and whether a finger can play it without them.
pub(crate) fn report_inputs(kit: &Kit) {
    for key in Key::all().filter(|&key| kit.uses_key(key)) {
        platform::ask("readsKey", &[&format!("{key:?}")]);
    }
    if kit.uses(Extra::Buttons) || kit.uses(Extra::Drag) {
        platform::ask("hasTouchControls", &[]);
    }
    if kit.uses(Extra::RightClick) {
        platform::ask("readsRightClick", &[]);
    }
}
