//! Pop Drop's pieces and sounds.
//!
//! A picture is cropped tight, in its own proportions, and its longer side is 128 pixels.

use kit::{Picture, Sound};

/// A laughing red apple.
pub const APPLE: Picture = Picture::new(include_bytes!("../pop_drop/apple.png"));
/// A contented green bean, wider than it is tall.
pub const BEAN: Picture = Picture::new(include_bytes!("../pop_drop/bean.png"));
/// A winking gold coin.
pub const COIN: Picture = Picture::new(include_bytes!("../pop_drop/coin.png"));
/// A worried egg, taller than it is wide.
pub const EGG: Picture = Picture::new(include_bytes!("../pop_drop/egg.png"));
/// A ghost saying boo.
pub const GHOST: Picture = Picture::new(include_bytes!("../pop_drop/ghost.png"));
/// A sour lemon, wider than it is tall.
pub const LEMON: Picture = Picture::new(include_bytes!("../pop_drop/lemon.png"));
/// A shy pink mushroom.
pub const MUSHROOM: Picture = Picture::new(include_bytes!("../pop_drop/mushroom.png"));
/// A stubborn block of steel. It is square, and needs no disc behind it.
pub const STEEL: Picture = Picture::new(include_bytes!("../pop_drop/steel.png"));

/// A piece leaves the launcher.
pub const FIRE: Sound = Sound::new("fire", include_bytes!("../pop_drop/fire.wav"));
/// A shot sticks to the board.
pub const STICK: Sound = Sound::new("stick", include_bytes!("../pop_drop/stick.wav"));
/// A group pops.
pub const POP: Sound = Sound::new("pop", include_bytes!("../pop_drop/pop.wav"));
/// Something drops.
pub const DROP: Sound = Sound::new("drop", include_bytes!("../pop_drop/drop.wav"));
/// A level is cleared.
pub const LEVEL: Sound = Sound::new("level", include_bytes!("../pop_drop/level.wav"));
/// The game is over.
pub const OVER: Sound = Sound::new("over", include_bytes!("../pop_drop/over.wav"));
