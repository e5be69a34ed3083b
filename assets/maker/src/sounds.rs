//! A small synthesiser. A `sounds.txt` holds sounds like this one, and `//` comments:
//!
//! ```text
//! [pop] -18
//! 0   70  pure  G4  G5  1.0
//! 45  150 bell  E5  E5  0.6
//! ```
//!
//! The heading is the name, then the loudness: the level of the loudest 50 ms, in decibels.
//! Each line under it is a note: its start and its length in milliseconds, its voice (`pure`, `bell`,
//! `wood`, `reed` or `air`), the pitches that it slides from and to, and its share of the volume.

use crate::Result;
use libm::{exp, exp2, exp10, sin};
use std::f64::consts::{PI, TAU};
use std::io::Cursor;

/// Samples a second: a third of 44,100, which keeps the files small.
const RATE: f64 = 14_700.0;
/// Seconds that a note takes to swell. Without it, a note would start with a click.
const ATTACK: f64 = 0.006;

/// A multiple of the pitch, its strength, and how much sooner than the note it dies away.
type Overtone = (f64, f64, f64);

/// Every sound in a `sounds.txt`, as its name and its WAV file.
pub fn synthesise(text: &str) -> Result<Vec<(String, Vec<u8>)>> {
    let mut sounds: Vec<(&str, f64, Vec<f64>)> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let line = line.split("//").next().unwrap_or("");
        let words: Vec<&str> = line.split_whitespace().collect();
        let outcome = match (&words[..], sounds.last_mut()) {
            ([], _) => Ok(()),
            ([name, loudness], _) if name.starts_with('[') => number(loudness, -60.0, 0.0)
                .map(|loudness| sounds.push((name.trim_matches(['[', ']']), loudness, Vec::new()))),
            (_, Some((_, _, samples))) => add_note(samples, &words),
            (_, None) => Err("expected a heading, such as `[pop] -18`".into()),
        };
        outcome.map_err(|error| format!("line {}: {error}", index + 1))?;
    }
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    for (name, loudness, samples) in sounds {
        if files.iter().any(|(earlier, _)| earlier == name) {
            return Err(format!("there are two sounds called [{name}]").into());
        }
        let wav = to_wav(&samples, loudness).map_err(|error| format!("[{name}]: {error}"))?;
        files.push((name.to_string(), wav));
    }
    Ok(files)
}

fn add_note(samples: &mut Vec<f64>, words: &[&str]) -> Result<()> {
    let [start, length, voice, from, to, volume] = words else {
        return Err("a note is six words: start, length, voice, from, to, volume".into());
    };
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

fn number(word: &str, least: f64, most: f64) -> Result<f64> {
    match word.parse() {
        Ok(value) if (least..=most).contains(&value) => Ok(value),
        _ => Err(format!("`{word}` is not a number from {least} to {most}").into()),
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
        let sounds = synthesise("[a] -18 // tuning\r\n0 1000 pure A4 A4 1\r\n").unwrap();
        let reader = hound::WavReader::new(&sounds[0].1[..]).unwrap();
        let samples: Vec<i16> = reader.into_samples().map(Result::unwrap).collect();
        let half = &samples[..samples.len() / 2];
        let waves = half.windows(2).filter(|s| s[0] > 0 && s[1] <= 0).count();
        assert_eq!(waves, 220);
    }

    #[test]
    fn a_fault_is_named() {
        for (text, message) in [
            ("0 50 pure A4 A4 1", "line 1: expected a heading"),
            ("[a] -18\n0 50 pure A4", "line 2: a note is six words"),
            ("[a] -18\n0 50 tuba A4 A4 1", "line 2: `tuba` is not"),
            ("[a] -18\n0 50 pure H4 A4 1", "line 2: `H4` is not"),
            ("[a] -18\n0 1e9 pure A4 A4 1", "line 2: `1e9` is not"),
            ("[a] -18", "[a]: it is silent"),
            ("[a] 0\n0 50 pure A4 A4 1", "[a]: it would clip"),
            ("[a] -18\n0 50 pure A4 A4 1\n[a] -18", "there are two"),
        ] {
            let error = synthesise(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
