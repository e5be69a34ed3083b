//! Sound through macroquad, everywhere but Linux.

use std::collections::HashMap;

use macroquad::audio::{self, load_sound_from_bytes, play_sound_once};
use macroquad::experimental::coroutines::{Coroutine, start_coroutine};

use super::Sound;

enum Clip {
    /// A browser takes a few frames to decode a sound, and the game must not wait for it.
    Loading(Coroutine<Option<audio::Sound>>),
    Loaded(Option<audio::Sound>),
}

#[derive(Default)]
pub(crate) struct Speaker {
    clips: HashMap<*const u8, Clip>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound) {
        let first_time = || {
            if let Err(why) = super::check(sound.wav) {
                sound.warn_unplayable(why);
                // These systems can play Ogg, and a browser may know still other formats.
                if !sound.wav.starts_with(b"OggS") && cfg!(not(target_arch = "wasm32")) {
                    return Clip::Loaded(None);
                }
            }
            Clip::Loading(start_coroutine(async move {
                let loaded = load_sound_from_bytes(sound.wav).await.ok()?;
                play_sound_once(&loaded);
                Some(loaded)
            }))
        };
        let clip = self
            .clips
            .entry(sound.wav.as_ptr())
            .or_insert_with(first_time);
        if let Clip::Loading(loading) = clip
            && let Some(loaded) = loading.retrieve()
        {
            *clip = Clip::Loaded(loaded);
        }
        if let Clip::Loaded(Some(loaded)) = clip {
            play_sound_once(loaded);
        }
    }
}
