//! Sounds. With no device to play them on, a game is silent and says nothing about it.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

use std::fmt;
use std::panic::Location;

#[cfg(target_os = "linux")]
pub(crate) use linux::Speaker;
#[cfg(not(target_os = "linux"))]
pub(crate) use portable::Speaker;

/// A WAV file that is part of the program.
#[derive(Clone, Copy)]
pub struct Sound {
    pub(crate) name: &'static str,
    wav: &'static [u8],
    /// What a warning calls it: its file, or else the place where it was made.
    file: Result<&'static str, &'static Location<'static>>,
}

/// Shows the sound's name, and not its bytes.
impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Sound({:?})", self.name)
    }
}

impl Sound {
    /// A sound from the bytes of a WAV file, as `include_bytes!` gives them. `show sounds` prints
    /// its name.
    #[track_caller]
    pub const fn new(name: &'static str, wav: &'static [u8]) -> Sound {
        Sound {
            name,
            wav,
            file: Err(Location::caller()),
        }
    }

    /// Names its file, for any warning. [`sound!`](crate::sound) does this by itself.
    pub const fn from_file(mut self, file: &'static str) -> Sound {
        self.file = Ok(file);
        self
    }

    fn warn_unplayable(self, why: impl fmt::Display) {
        let file = match self.file {
            Ok(file) => format!("in {file}"),
            Err(place) => format!("included at {}:{}", place.file(), place.line()),
        };
        crate::platform::warn(&format!(
            "cannot play the sound `{}`, {file} ({why}). Save it as an uncompressed WAV file, \
             mono or stereo; changing only its name is not enough",
            self.name
        ));
    }
}

/// Is it a whole WAV file that every system can play? macroquad panics at any other.
#[cfg(not(target_arch = "wasm32"))]
fn check(wav: &[u8]) -> Result<(), hound::Error> {
    let reader = hound::WavReader::new(wav)?;
    let spec = reader.spec();
    let samples = reader.len() as usize;
    let bytes = samples * usize::from(spec.bits_per_sample / 8);
    if spec.channels > 2 && cfg!(not(target_os = "linux")) {
        Err(hound::Error::Unsupported)
    } else if spec.sample_rate < 1000 {
        // Resampling so slow a sound could take all the memory there is.
        Err(hound::Error::FormatError("its sample rate is under 1000"))
    } else if reader.into_inner().len() < bytes {
        Err(hound::Error::FormatError("it is cut short"))
    } else {
        Ok(())
    }
}

/// A browser decodes it, and says nothing to us if it cannot.
#[cfg(target_arch = "wasm32")]
fn check(wav: &[u8]) -> Result<(), &'static str> {
    if wav.starts_with(b"RIFF") {
        Ok(())
    } else {
        Err("it is not a WAV file")
    }
}

#[test]
fn debug_shows_the_name_and_not_the_bytes() {
    let sound = Sound::new("pop", &[1, 2, 3]);
    assert_eq!(format!("{sound:?}"), r#"Sound("pop")"#);
}

#[test]
fn a_wav_that_is_cut_short_or_has_no_rate_is_refused() {
    let wav = |sample_rate| {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        writer.write_sample(7i16).unwrap();
        writer.finalize().unwrap();
        file.into_inner()
    };
    let whole = wav(8000);
    assert!(check(&whole).is_ok());
    assert!((0..whole.len()).all(|length| check(&whole[..length]).is_err()));
    assert!(check(&wav(1)).is_err());
}
