//! What each game is measured on: the table `[bench]` of the game's file.

use anyhow::{Context, Result, ensure};
use course::data::Data;
use course::game::Game;
use course::repo::Repo;
use course::step::Step;

/// Longer than any measurement lasts.
const ROUNDS: usize = 200;

pub fn table(game: Game) -> Result<Data> {
    let bench = game.data.table("bench")?;
    bench.allow(&[
        "start", "round", "keys", "drags", "restart", "levels", "rebuild", "marking",
    ])?;
    Ok(bench)
}

/// Play that stays on as full a board as the game can hold.
pub fn fullest(repo: &Repo, game: Game) -> Result<String> {
    let bench = table(game)?;
    let start = bench.optional("start", Data::text)?;
    let start = start.map(|path| repo.read(&path)).transpose()?;
    let round = bench.optional("round", Data::text)?;
    let round = round.unwrap_or("wait 1".into()) + "\n";
    Ok(start.unwrap_or_default() + &round.repeat(ROUNDS))
}

/// Two moves a second, with Enter now and then to get past any message. It ends with many `show`s.
pub fn hours_of_play(game: Game, hours: usize) -> Result<String> {
    let bench = table(game)?;
    let (keys, restart) = (bench.texts("keys")?, bench.optional("restart", Data::text)?);
    let drags = bench.optional("drags", |bench, key| {
        let area = bench.table(key)?;
        let [left, top, width, height] =
            ["left", "top", "width", "height"].map(|key| area.count(key));
        Ok([left?, top?, width?, height?])
    })?;
    let mut state: usize = 1;
    let mut random = |below: usize| {
        state = (state * 75 + 74) % 65_537;
        state % below.max(1)
    };
    let mut scene = String::new();
    for half_second in 0..hours * 7200 {
        // Each of these is 30 ticks.
        scene += &match (&restart, drags) {
            _ if half_second % 20 == 0 => "press enter\nticks 28\n".to_owned(),
            (Some(key), _) if half_second % 200 == 1 => format!("press {key}\nticks 28\n"),
            (_, Some([left, top, width, height])) => {
                let (y, from, to) = (top + random(height), random(width), random(width));
                format!("drag {} {y} {} {y}\nticks 21\n", left + from, left + to)
            }
            _ if keys.is_empty() => "ticks 30\n".to_owned(),
            _ => format!("hold {} 0.2\nticks 18\n", keys[random(keys.len())]),
        };
    }
    Ok(scene + &"show\n".repeat(5000))
}

/// A place in a file, at which to add some code.
pub struct Place {
    /// Within the checkout.
    pub path: String,
    pub text: String,
    pub after: String,
}

impl Place {
    pub fn new(repo: &Repo, path: String, after: String) -> Result<Place> {
        let text = repo.read(&path)?;
        ensure!(text.contains(&after), "{path} has no `{after}`");
        Ok(Place { path, text, after })
    }

    /// The step and the place named by the first game that has this key.
    pub fn named(repo: &Repo, key: &str) -> Result<(Step, Place)> {
        for game in repo.games() {
            if let Some(data) = table(game)?.optional(key, Data::table)? {
                let step = match data.optional("step", Data::count)? {
                    Some(number) => Step::named(repo, &format!("{}_step{number}", game.name()))?,
                    None => game.last_step(),
                };
                let path = format!("{}/src/{}", step.folder(), data.text("file")?);
                let place = Place::new(repo, path, data.text("after")?);
                return Ok((step, place.context(data.place().to_owned())?));
            }
        }
        anyhow::bail!("no game's [bench] has `{key}`")
    }

    /// The file's text, with this added.
    pub fn with(&self, code: &str) -> String {
        self.text
            .replace(&self.after, &format!("{}{code}", self.after))
    }
}
