//! Sokoban's sounds.

use kit::Sound;

/// The player takes a step.
pub const STEP: Sound = Sound::new("step", include_bytes!("../sokoban/step.wav"));
/// The player pushes a crate.
pub const PUSH: Sound = Sound::new("push", include_bytes!("../sokoban/push.wav"));
/// A crate reaches a goal.
pub const GOAL: Sound = Sound::new("goal", include_bytes!("../sokoban/goal.wav"));
/// A move is taken back.
pub const UNDO: Sound = Sound::new("undo", include_bytes!("../sokoban/undo.wav"));
/// Something is chosen in the menu.
pub const SELECT: Sound = Sound::new("select", include_bytes!("../sokoban/select.wav"));
/// A level is solved.
pub const SOLVED: Sound = Sound::new("solved", include_bytes!("../sokoban/solved.wav"));
/// The last level is solved.
pub const ENDING: Sound = Sound::new("ending", include_bytes!("../sokoban/ending.wav"));
