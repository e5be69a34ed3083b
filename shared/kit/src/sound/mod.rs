//! Sounds. With no device to play them on, a game is silent and says nothing about it.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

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

    fn warn_unplayable(self, why: impl std::fmt::Display) {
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
    let (spec, samples) = (reader.spec(), reader.len() as usize);
    let bytes = samples * usize::from(spec.bits_per_sample / 8);
    match reader.into_inner().len() {
        _ if spec.channels > 2 && cfg!(not(target_os = "linux")) => Err(hound::Error::Unsupported),
        // Bringing so slow a sound up to speed could take all the memory there is.
        _ if spec.sample_rate < 1000 => Err(hound::Error::FormatError("its rate is under 1000")),
        left if left < bytes => Err(hound::Error::FormatError("it is cut short")),
        _ => Ok(()),
    }
}

/// A browser decodes it, and says nothing to us if it cannot.
#[cfg(target_arch = "wasm32")]
fn check(wav: &[u8]) -> Result<(), &'static str> {
    wav.starts_with(b"RIFF")
        .then_some(())
        .ok_or("it is not a WAV file")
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
