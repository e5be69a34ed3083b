//! Tetris's sounds.

use kit::Sound;

/// The piece moves sideways.
pub const MOVE: Sound = Sound::new("move", include_bytes!("../tetris/move.wav"));
/// The piece turns.
pub const TURN: Sound = Sound::new("turn", include_bytes!("../tetris/turn.wav"));
/// The piece locks.
pub const LOCK: Sound = Sound::new("lock", include_bytes!("../tetris/lock.wav"));
/// A hard drop.
pub const DROP: Sound = Sound::new("drop", include_bytes!("../tetris/drop.wav"));
/// The piece is put on hold.
pub const HOLD: Sound = Sound::new("hold", include_bytes!("../tetris/hold.wav"));
/// One, two or three lines clear.
pub const CLEAR: Sound = Sound::new("clear", include_bytes!("../tetris/clear.wav"));
/// Four lines clear at once.
pub const FOUR: Sound = Sound::new("four", include_bytes!("../tetris/four.wav"));
/// The level goes up.
pub const LEVEL: Sound = Sound::new("level", include_bytes!("../tetris/level.wav"));
/// The game is over.
pub const OVER: Sound = Sound::new("over", include_bytes!("../tetris/over.wav"));
