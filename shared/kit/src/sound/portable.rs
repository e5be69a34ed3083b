//! Sound through macroquad, everywhere but Linux.

use std::collections::HashMap;
use std::task::{Context, Poll, Waker};

use macroquad::audio::{self, load_sound_from_bytes, play_sound_once};
use macroquad::experimental::coroutines::{Coroutine, start_coroutine};

use super::Sound;
use crate::{panics, platform};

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
        let clip = self.clips.entry(sound.wav.as_ptr());
        let clip = clip.or_insert_with(|| load(sound));
        if let Clip::Loading(loading) = clip
            && let Some(loaded) = loading.retrieve()
        {
            *clip = Clip::Loaded(loaded);
        }
        if let Clip::Loaded(Some(loaded)) = clip
            && !platform::has_no_speaker()
        {
            play_sound_once(loaded);
        }
    }
}

impl Drop for Speaker {
    /// With no device, macroquad prints a line for each sound that is dropped.
    fn drop(&mut self) {
        let _silence = platform::Silence::new();
        self.clips.clear();
    }
}

fn load(sound: Sound) -> Clip {
    let checked = super::check(sound.wav);
    if let Err(why) = &checked {
        sound.warn_unplayable(why);
    }
    // A browser may know other formats.
    if cfg!(target_arch = "wasm32") {
        return Clip::Loading(start_coroutine(async move {
            let loaded = load_sound_from_bytes(sound.wav).await.ok()?;
            play_sound_once(&loaded);
            Some(loaded)
        }));
    }
    // These systems can play Ogg.
    if checked.is_err() && !sound.wav.starts_with(b"OggS") {
        return Clip::Loaded(None);
    }
    let loaded = decode_now(sound.wav);
    if loaded.is_none() && checked.is_ok() {
        sound.warn_unplayable("it cannot be decoded");
    }
    Clip::Loaded(loaded)
}

/// On a desktop macroquad decodes without waiting. It panics at what it cannot read, and prints if
/// there is no device.
fn decode_now(bytes: &[u8]) -> Option<audio::Sound> {
    let _silence = platform::Silence::new();
    let loading = std::pin::pin!(load_sound_from_bytes(bytes));
    match panics::catch(|| loading.poll(&mut Context::from_waker(Waker::noop()))) {
        Ok(Poll::Ready(loaded)) => loaded.ok(),
        _ => None,
    }
}
