//! Sound on Linux: a thread that mixes whatever is playing and feeds it to ALSA.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::mpsc::{Receiver, Sender, channel};

use hound::{SampleFormat, WavReader};

use super::Sound;
use super::alsa::Device;

const RATE: u32 = 44_100;
/// About 6 ms, which is how long a new sound may wait to join the mix.
const CHUNK: usize = 256;
/// The device is fed silence for this long after a sound, so that it plays the sound to its end.
const CHUNKS_OF_SILENCE: u32 = 100;

/// Opens the device when the first sound is played.
#[derive(Default)]
pub(crate) struct Speaker {
    mixer: Option<Sender<Sound>>,
    checked: HashSet<*const u8>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound) {
        // The file is checked here, so that a machine with no device warns of it too.
        if self.checked.insert(sound.wav.as_ptr())
            && let Err(why) = super::check(sound.wav)
        {
            sound.warn_unplayable(why);
        }
        let mixer = self.mixer.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            let _ = std::thread::Builder::new().spawn(move || mix(&receiver));
            sender
        });
        // With no device the thread has ended, and nobody is listening.
        let _ = mixer.send(sound);
    }
}

fn mix(requests: &Receiver<Sound>) -> Option<()> {
    let device = Device::open(RATE)?;
    let mut decoded = HashMap::new();
    let mut pending = VecDeque::new();
    let mut silent_for = 0;
    loop {
        let awaited = if silent_for > CHUNKS_OF_SILENCE {
            Some(requests.recv().ok()?)
        } else {
            None
        };
        for sound in awaited.into_iter().chain(requests.try_iter()) {
            let read = || decode(sound.wav).unwrap_or_default();
            let samples = decoded.entry(sound.wav.as_ptr()).or_insert_with(read);
            add(&mut pending, samples);
        }
        silent_for = if pending.is_empty() {
            silent_for + 1
        } else {
            0
        };
        // A cast to i16 stops at the ends of its range, so a loud mix clips and does not wrap.
        let next = |_| (pending.pop_front().unwrap_or(0.0) * 32768.0) as i16;
        device.write(&std::array::from_fn::<i16, CHUNK, _>(next))?;
    }
}

fn add(pending: &mut VecDeque<f32>, samples: &[f32]) {
    pending.resize(pending.len().max(samples.len()), 0.0);
    for (mixed, sample) in pending.iter_mut().zip(samples) {
        *mixed += sample;
    }
}

/// Any WAV file as one channel at our rate.
fn decode(wav: &[u8]) -> Result<Vec<f32>, hound::Error> {
    let mut reader = WavReader::new(wav)?;
    let spec = reader.spec();
    let loudest = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Vec<f32> = match spec.sample_format {
        SampleFormat::Float => reader.samples().collect::<Result<_, _>>()?,
        SampleFormat::Int => {
            let scaled = reader
                .samples::<i32>()
                .map(|sample| sample.map(|n| n as f32 / loudest));
            scaled.collect::<Result<_, _>>()?
        }
    };
    let frames = samples.chunks(spec.channels.into());
    let mono: Vec<f32> = frames
        .map(|all| all.iter().sum::<f32>() / all.len() as f32)
        .collect();

    let stride = f64::from(spec.sample_rate.max(1000)) / f64::from(RATE);
    let at = |index: usize| mono.get(index).copied().unwrap_or(0.0);
    let between = |place: f64| {
        let before = at(place as usize);
        let after = at(place as usize + 1);
        before + (after - before) * place.fract() as f32
    };
    let length = (mono.len() as f64 / stride) as usize;
    Ok((0..length)
        .map(|index| between(index as f64 * stride))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_stereo_file_is_brought_to_our_rate() {
        let mut file = std::io::Cursor::new(Vec::new());
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE / 2,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        for sample in [0i16, 0, 8192, 24576] {
            writer.write_sample(sample).unwrap();
        }
        writer.finalize().unwrap();
        assert_eq!(decode(file.get_ref()).unwrap(), [0.0, 0.25, 0.5, 0.25]);
        assert!(decode(b"not a sound").is_err());
    }

    #[test]
    fn sounds_play_over_each_other() {
        let mut pending = VecDeque::from([0.25]);
        add(&mut pending, &[0.5, 0.125]);
        assert_eq!(pending, [0.75, 0.125]);
    }
}
