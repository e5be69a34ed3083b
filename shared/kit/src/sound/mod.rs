//! Sounds. With no device to play them on, a game is silent and says nothing about it.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub(crate) use linux::Speaker;
#[cfg(not(target_os = "linux"))]
pub(crate) use portable::Speaker;

/// A WAV file that is part of the program.
#[derive(Clone, Copy)]
pub struct Sound {
    pub(crate) name: &'static str,
    wav: &'static [u8],
}

impl Sound {
    /// A sound from the bytes of a WAV file, as `include_bytes!` gives them. `show sounds` prints
    /// its name.
    pub const fn new(name: &'static str, wav: &'static [u8]) -> Sound {
        Sound { name, wav }
    }
}
