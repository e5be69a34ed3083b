//! Block Slide's sounds.

use kit::Sound;

/// A block slides into place.
pub const SLIDE: Sound = Sound::new("slide", include_bytes!("../block_slide/slide.wav"));
/// A full row clears.
pub const CLEAR: Sound = Sound::new("clear", include_bytes!("../block_slide/clear.wav"));
/// The game is over.
pub const OVER: Sound = Sound::new("over", include_bytes!("../block_slide/over.wav"));
