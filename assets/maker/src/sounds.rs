//! A small synthesiser. A `sounds.toml` holds sounds like this one:
//!
//! ```toml
//! [pop]
//! loudness = -18
//! notes = [
//!     [0,   70,  "pure", "G4",  "G5",  1.0],
//!     [45,  150, "bell", "E5",  "E5",  0.6],
//! ]
//! ```
//!
//! The loudness is the level of the loudest 50 ms, in decibels. A note is its start and its length
//! in milliseconds, its voice (`pure`, `bell`, `wood`, `reed` or `air`), the pitches that it slides
//! from and to, and its share of the volume.

use crate::Result;
use libm::{exp, exp2, exp10, sin};
use std::f64::consts::{PI, TAU};
use std::io::Cursor;
use toml_edit::{DocumentMut, Item, Value};

/// Samples a second: a third of 44,100, which keeps the files small.
const RATE: f64 = 14_700.0;
/// Seconds that a note takes to swell. Without it, a note would start with a click.
const ATTACK: f64 = 0.006;

/// A multiple of the pitch, its strength, and how much sooner than the note it dies away.
type Overtone = (f64, f64, f64);

/// Every sound in a `sounds.toml`, as its name and its WAV file.
pub fn synthesise(text: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let mut files = Vec::new();
    for (name, sound) in text.parse::<DocumentMut>()?.iter() {
        let wav = make(sound).map_err(|error| format!("[{name}]: {error}"))?;
        files.push((name.to_string(), wav));
    }
    Ok(files)
}

fn make(sound: &Item) -> Result<Vec<u8>> {
    let loudness = sound.get("loudness").and_then(Item::as_value);
    let notes = sound.get("notes").and_then(Item::as_array);
    let (loudness, notes) = loudness
        .zip(notes)
        .ok_or("it needs `loudness` and `notes`")?;
    let mut samples = Vec::new();
    for (place, note) in (1..).zip(notes) {
        add_note(&mut samples, note).map_err(|error| format!("note {place}: {error}"))?;
    }
    to_wav(&samples, number(loudness, -60.0, 0.0)?)
}

fn add_note(samples: &mut Vec<f64>, note: &Value) -> Result<()> {
    let parts: Vec<&Value> = note.as_array().into_iter().flatten().collect();
    let [
        start,
        length,
        Value::String(voice),
        Value::String(from),
        Value::String(to),
        volume,
    ] = parts[..]
    else {
        return Err(r#"a note is [start, length, "voice", "from", "to", volume]"#.into());
    };
    let [voice, from, to] = [voice, from, to].map(|word| word.value());
    let start = (number(start, 0.0, 10_000.0)? * RATE / 1000.0) as usize;
    let length = (number(length, 10.0, 10_000.0)? * RATE / 1000.0) as usize;
    let (overtones, volume) = (overtones(voice)?, number(volume, 0.0, 1.0)?);
    let (from, to) = (semitones(from)?, semitones(to)?);
    samples.resize(samples.len().max(start + length), 0.0);

    let mut phase = 0.0;
    for i in 0..length {
        let done = i as f64 / length as f64;
        let slide = 1.0 - (1.0 - done) * (1.0 - done);
        let hertz = 440.0 * exp2((from + (to - from) * slide) / 12.0);
        phase += TAU * hertz / RATE;
        let mut wave = 0.0;
        for &(multiple, strength, decay) in &overtones {
            // A tone above half the rate would come back as a wrong note.
            if multiple * hertz < RATE / 2.0 {
                wave += strength * exp(-decay * done) * sin(phase * multiple);
            }
        }
        let envelope = ease(i as f64 / RATE / ATTACK) * exp(-2.2 * done) * ease((1.0 - done) / 0.4);
        samples[start + i] += volume * envelope * wave;
    }
    Ok(())
}

fn overtones(voice: &str) -> Result<Vec<Overtone>> {
    Ok(match voice {
        "pure" => vec![(1.0, 1.0, 0.0)],
        "bell" => vec![(1.0, 1.0, 0.0), (2.0, 0.35, 2.0), (3.0, 0.12, 5.0)],
        "wood" => vec![(1.0, 1.0, 1.0), (2.0, 0.25, 4.0), (4.0, 0.3, 9.0)],
        "reed" => vec![(1.0, 1.0, 0.0), (3.0, 0.25, 1.0), (5.0, 0.08, 2.0)],
        // Many tones with nothing in common are heard as a soft hiss.
        "air" => (1..=40)
            .map(|i| (exp2(1.2 * sin(f64::from(i * i))), 0.15, 0.0))
            .collect(),
        _ => return Err(format!("`{voice}` is not pure, bell, wood, reed or air").into()),
    })
}

/// Rises smoothly from 0 to 1 as `x` does, and then stays there.
fn ease(x: f64) -> f64 {
    let rise = sin(x.min(1.0) * PI / 2.0);
    rise * rise
}

/// How far a pitch such as `C5` or `F#3` is above the A of 440 Hz.
fn semitones(pitch: &str) -> Result<f64> {
    let names = "C C# D D# E F F# G G# A A# B";
    for (step, name) in (0..).zip(names.split(' ')) {
        if let Some(Ok(octave @ 1..=7)) = pitch.strip_prefix(name).map(str::parse::<i32>) {
            return Ok(f64::from(octave * 12 + step - 57));
        }
    }
    Err(format!("`{pitch}` is not a pitch from C1 to B7, such as C5 or F#3").into())
}

fn number(value: &Value, least: f64, most: f64) -> Result<f64> {
    match value.as_float().or(value.as_integer().map(|n| n as f64)) {
        Some(value) if (least..=most).contains(&value) => Ok(value),
        _ => Err(format!("expected a number from {least} to {most}").into()),
    }
}

fn to_wav(samples: &[f64], loudness: f64) -> Result<Vec<u8>> {
    let window = (RATE * 0.05) as usize;
    let (mut energy, mut loudest) = (0.0, 0.0_f64);
    for (i, sample) in samples.iter().enumerate() {
        let leaving = if i >= window {
            samples[i - window]
        } else {
            0.0
        };
        energy += sample * sample - leaving * leaving;
        loudest = loudest.max(energy);
    }
    if loudest == 0.0 {
        return Err("it is silent".into());
    }
    let gain = exp10(loudness / 20.0) / (loudest / window as f64).sqrt();

    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in samples {
        if (sample * gain).abs() >= 1.0 {
            return Err("it would clip; lower its loudness".into());
        }
        // Steps of 16 leave noise some 75 dB down, and the file compresses better for the web.
        writer.write_sample((sample * gain * 2047.0).round() as i16 * 16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

#[cfg(test)]
mod tests {
    use super::synthesise;

    #[test]
    fn a4_is_440_hertz() {
        let sounds =
            synthesise("a = { loudness = -18, notes = [[0, 1000, 'pure', 'A4', 'A4', 1]] }")
                .unwrap();
        let reader = hound::WavReader::new(&sounds[0].1[..]).unwrap();
        let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        let half = &samples[..samples.len() / 2];
        let waves = half.windows(2).filter(|s| s[0] > 0 && s[1] <= 0).count();
        assert_eq!(waves, 220);
    }

    #[test]
    fn a_fault_is_named() {
        for (loudness, note, message) in [
            (-18, "[0, 50, 'pure', 'A4']", "note 1: a note is"),
            (-18, "[0, 50, 'tuba', 'A4', 'A4', 1]", "`tuba` is not"),
            (-18, "[0, 50, 'pure', 'H4', 'A4', 1]", "`H4` is not"),
            (-18, "[0, 1e9, 'pure', 'A4', 'A4', 1]", "from 10 to 10000"),
            (-18, "", "[a]: it is silent"),
            (0, "[0, 50, 'pure', 'A4', 'A4', 1]", "[a]: it would clip"),
        ] {
            let text = format!("[a]\nloudness = {loudness}\nnotes = [{note}]");
            let error = synthesise(&text).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
