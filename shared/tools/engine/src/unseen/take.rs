//! One scene, played in several ways that should make no difference.
//!
//! A right answer may draw its random numbers in another order, be a tick out in each of its
//! timers, or round differently. So each *take* of a scene has its own seed, its own timing and its
//! own rounding, and only what every take agrees on is judged. Take 0 is the scene as written.

use std::path::Path;

use anyhow::Result;
use checker::Profile;
use checker::play::{End, Game, Played};
use checker::process::Ending;
use rand::{RngExt, SeedableRng};
use scene::{Kind, Script, Shown};

use super::template::Dice;

/// The most that a `wait` or a `hold` changes by: two ticks, and a quarter.
fn leeway(ticks: u32) -> f64 {
    2.0 + f64::from(ticks) / 4.0
}

pub fn text(script: &Script, take: u64, profile: &Profile) -> String {
    let mut dice = Dice::seed_from_u64(take);
    let mut text = format!("seed {}\n", take + 1);
    for line in &script.lines {
        // Takes 1 and 2 are the two extremes.
        let lean: f64 = match take {
            0 => 0.0,
            1 => -1.0,
            2 => 1.0,
            _ => dice.random_range(-1.0..=1.0),
        };
        text += &match &line.kind {
            _ if take == 0 => line.text.clone(),
            Kind::Lasting(ticks) => {
                let ticks = f64::from(*ticks) + lean * leeway(*ticks);
                line.lasting((ticks.round() as u32).max(1))
            }
            Kind::Press(_) | Kind::Other if lean > 0.0 => {
                format!("{}\nticks {}", line.text, (2.0 * lean).ceil())
            }
            Kind::Set(field) => {
                let tolerance = profile.tolerances.iter().find(|pair| pair.0 == field.name);
                match (tolerance, field.value.parse::<f64>()) {
                    (Some((name, by)), Ok(value)) => format!("{name} {:.4}", value + lean * by),
                    _ => line.text.clone(),
                }
            }
            _ => line.text.clone(),
        };
        text.push('\n');
    }
    text
}

pub fn play(program: &Path, scene: &str) -> Result<Played> {
    let levels = None;
    Game {
        program,
        levels,
        cancel: None,
    }
    .play(scene)
}

/// What each scene shows, or `None` for one that the game does not get through. Starting a game
/// costs more than playing one, so they are played in one run as far as can be. Once the
/// game has had to be stopped, the rest are left unplayed.
pub fn play_all(program: &Path, scenes: &[String]) -> Result<Vec<Option<Vec<Shown>>>> {
    let mut shown = vec![None; scenes.len()];
    let mut waiting: Vec<usize> = (0..scenes.len()).collect();
    while !waiting.is_empty() {
        let texts: Vec<&str> = waiting.iter().map(|&at| scenes[at].as_str()).collect();
        let played = play(program, &texts.concat())?;
        if let End::Refused(problem) = &played.end {
            let mut lines = 0;
            let has_it = |text: &&str| {
                lines += text.lines().count();
                lines >= problem.line
            };
            waiting.remove(texts.iter().position(has_it).unwrap_or(0));
            continue;
        }
        let was_stopped =
            matches!(&played.end, End::Unreported(how) if !matches!(how, Ending::Exited(_)));
        let mut shows = played.shows.into_iter();
        while !waiting.is_empty() {
            let at = waiting.remove(0);
            let count = scenes[at]
                .lines()
                .filter(|line| line.starts_with("show"))
                .count();
            let own: Vec<Shown> = shows.by_ref().take(count).collect();
            if own.len() < count {
                break;
            }
            shown[at] = Some(own);
        }
        if was_stopped {
            break;
        }
    }
    Ok(shown)
}

/// Keeps of `settled` what another take agrees with.
pub fn narrow(settled: &mut [Shown], other: &[Shown], profile: &Profile) {
    for (settled, other) in settled.iter_mut().zip(other) {
        let agrees =
            |(name, value): &(String, String)| profile.agrees(name, value, other.get(name));
        settled.fields.retain(agrees);
    }
}
