//! Running checks on a game.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::chance::{Broken, Property, SEEDS};
use crate::check::{Check, Wanted};
use crate::process::{self, Ending, Limits, Outcome};
use crate::script::Shift;
use crate::shown::{self, Shown};

/// For one scene. Where the time is real time, it must allow for a slow start.
pub const LIMITS: Limits = Limits {
    patience: 5,
    ..Limits::seconds(if cfg!(target_os = "linux") { 2 } else { 5 })
};
/// After this many scenes that had to be stopped, or this long in them, the rest are not run.
const MOST_RUNAWAYS: (usize, Duration) = (3, Duration::from_secs(8));
/// Few enough that a `println!` in every tick is no flood.
const SEEDS_A_RUN: usize = 30;
/// A game that prints this many lines and never ends is printing in its endless loop.
const FLOOD_LINES: usize = 20_000;

/// A built game, by its full path, and the levels that it is to play.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub program: &'a Path,
    pub levels: Option<&'a Path>,
}

pub enum Verdict {
    Holds,
    /// One `show`, counting from 0, is not as expected. `wrong` names the fields at fault.
    Differs {
        show: usize,
        actual: Shown,
        wrong: Vec<String>,
    },
    Unlikely(Broken),
    /// `scene.rs` cannot set or show something, so the rule could not be tried.
    Unwired(String),
    /// The game ended with this error of its own.
    Refuses(String),
    /// With what the game said as it ended.
    Panics(String),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    NotRun,
}

impl Verdict {
    pub fn holds(&self) -> bool {
        matches!(self, Verdict::Holds)
    }

    fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::OutOfTime | Self::OutOfMemory | Self::TooMuchOutput
        )
    }

    /// In a word or two.
    pub fn label(&self) -> &'static str {
        match self {
            Verdict::Holds => "ok",
            Verdict::Differs { .. } | Verdict::Unlikely(_) | Verdict::Refuses(_) => "wrong",
            Verdict::Unwired(_) => "unwired",
            Verdict::Panics(_) => "panic",
            Verdict::OutOfTime => "timeout",
            Verdict::OutOfMemory => "out of memory",
            Verdict::TooMuchOutput => "too much output",
            Verdict::NotRun => "not run",
        }
    }
}

/// A verdict for each check. It is an error only if the program cannot be started.
pub fn all(program: &Path, checks: &[Check]) -> Result<Vec<Verdict>> {
    let (mut runaways, mut wasted) = (0, Duration::ZERO);
    let mut verdicts = Vec::new();
    for check in checks {
        let start = Instant::now();
        let levels = check.levels.as_deref();
        let game = Game { program, levels };
        let verdict = match &check.wanted {
            _ if runaways >= MOST_RUNAWAYS.0 || wasted >= MOST_RUNAWAYS.1 => Verdict::NotRun,
            Wanted::Output(expected) => by_output(game, check, expected)?,
            Wanted::Chance(properties) => by_chance(game, check, properties)?,
        };
        if verdict.is_runaway() {
            runaways += 1;
            wasted += start.elapsed();
        }
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

fn by_output(game: Game, check: &Check, expected: &[Shown]) -> Result<Verdict> {
    let names: Vec<Vec<String>> = expected.iter().map(Shown::names).collect();
    let play = |shift| replay(game, &check.script.framed(&names, shift), names.len());
    let shows = match play(Shift::None)? {
        Ok(shows) => shows,
        Err(verdict) => return Ok(verdict),
    };
    for (show, (expected, actual)) in expected.iter().zip(shows).enumerate() {
        let differs = |name: &String, actual: &Shown| {
            !shown::agrees(name, expected.get(name), actual.get(name))
        };
        let mut wrong = expected.names();
        wrong.retain(|name| differs(name, &actual));
        for shift in check.script.shifts(show, check.slack) {
            if wrong.is_empty() {
                break;
            }
            match play(shift)? {
                Ok(shifted) => wrong.retain(|name| differs(name, &shifted[show])),
                Err(_) => break,
            }
        }
        if !wrong.is_empty() {
            let differs = Verdict::Differs {
                show,
                actual,
                wrong,
            };
            return Ok(deaf_field(game, check)?.unwrap_or(differs));
        }
    }
    Ok(Verdict::Holds)
}

/// Finds a field that `scene.rs` names but does not keep, which would make any rule look wrong.
fn deaf_field(game: Game, check: &Check) -> Result<Option<Verdict>> {
    let (scene, settings) = check.script.read_back();
    if settings.is_empty() {
        return Ok(None);
    }
    let shows = replay(game, &scene, settings.len())?.unwrap_or_default();
    Ok(settings
        .iter()
        .zip(shows)
        .find_map(|((name, value), show)| {
            let kept = show.get(name);
            let why =
                format!("the scene sets `{name} {value}`, and straight afterwards it is `{kept}`");
            (!shown::agrees(name, value, kept)).then_some(Verdict::Unwired(why))
        }))
}

fn by_chance(game: Game, check: &Check, properties: &[Property]) -> Result<Verdict> {
    let mut fields: Vec<String> = properties.iter().map(|p| p.field().to_owned()).collect();
    fields.sort();
    fields.dedup();
    let shows_a_game = check.script.shows().len();
    let scene = check
        .script
        .framed(&vec![fields; shows_a_game], Shift::None);
    // Seed 1 comes again at the end, to see that the seed is what decides a game.
    let seeds: Vec<u64> = (1..=SEEDS).chain([1, 1]).collect();
    let mut shows = Vec::new();
    for seeds in seeds.chunks(SEEDS_A_RUN) {
        let games = seeds.iter().map(|seed| format!("seed {seed}\n{scene}"));
        match replay(game, &games.collect::<String>(), seeds.len() * shows_a_game)? {
            Ok(more) => shows.extend(more),
            Err(verdict) => return Ok(verdict),
        }
    }
    let games: Vec<&[Shown]> = shows.chunks(shows_a_game).collect();
    let (games, again) = games.split_at(SEEDS as usize);
    if again.iter().any(|game| *game != games[0]) {
        return Ok(Verdict::Unlikely(Broken {
            sentence: "The same seed always gives the same game.".into(),
            finding: "Seed 1 gave two different games. Take every random number from `kit.dice`."
                .into(),
            seed: None,
        }));
    }
    let broken = properties.iter().find_map(|property| property.test(games));
    Ok(broken.map_or(Verdict::Holds, Verdict::Unlikely))
}

/// Plays a scene with no window, within the limits.
fn run(game: Game, scene: &str) -> Result<Outcome> {
    let mut command = Command::new(game.program);
    if let Some(levels) = game.levels {
        command.arg("--levels").arg(levels);
    }
    command.args(["--replay", "-"]).env_remove("RUST_BACKTRACE");
    // Whatever a game writes goes beside it, and not into anyone's work.
    command.current_dir(game.program.parent().unwrap_or(Path::new(".")));
    process::run(&mut command, scene, LIMITS)
}

/// What a framed scene showed, or why the game did not get to its end.
pub fn replay(game: Game, scene: &str, shows: usize) -> Result<Result<Vec<Shown>, Verdict>> {
    let outcome = run(game, scene)?;
    let status = match outcome.ending {
        Ending::Exited(status) => status,
        Ending::OutOfMemory => return Ok(Err(Verdict::OutOfMemory)),
        Ending::TooMuchOutput => return Ok(Err(Verdict::TooMuchOutput)),
        Ending::OutOfTime => {
            let lines = outcome.stdout.lines().chain(outcome.stderr.lines()).count();
            let floods = lines > FLOOD_LINES;
            return Ok(Err(if floods {
                Verdict::TooMuchOutput
            } else {
                Verdict::OutOfTime
            }));
        }
    };
    let found = shown::unframe(&outcome.stdout);
    let last = outcome.stderr.lines().next_back().unwrap_or_default();
    // The kit refuses a scene with "error: standard input, line 3: CAUSE".
    let refusal = last
        .split_once(", line ")
        .and_then(|(_, rest)| rest.split_once(": "));
    let is_about_the_scene = last.contains("standard input, line ");
    Ok(match (status.code(), refusal) {
        (Some(0), _) if found.len() == shows => Ok(found),
        (Some(0), _) => Err(Verdict::Unwired(
            "the program ended before the scene did. `main` must hand over to the kit".into(),
        )),
        (Some(1), Some((_, cause))) if is_about_the_scene => Err(Verdict::Unwired(plainly(cause))),
        (Some(1 | 2), _) => Err(Verdict::Refuses(last_words(last, status))),
        _ if outcome.stderr.contains("memory allocation of") => Err(Verdict::OutOfMemory),
        _ => Err(Verdict::Panics(last_words(&outcome.stderr, status))),
    })
}

/// The kit words a missing field for someone who mistyped a scene. Here the scene is right.
fn plainly(cause: &str) -> String {
    let field = cause.strip_prefix("this step has no field");
    match field.and_then(|rest| rest.split('`').nth(1)) {
        Some(name) => format!("it has no line for `{name}`"),
        None => format!("it refused a line of the scene: {cause}"),
    }
}

/// The panic's message, without whatever was printed before it.
fn last_words(stderr: &str, status: std::process::ExitStatus) -> String {
    const MOST: usize = 6;
    let lines = stderr
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with("note:"));
    let lines: Vec<&str> = lines.collect();
    let start = lines.iter().rposition(|line| line.starts_with("thread '"));
    let said = &lines[start.unwrap_or(lines.len().saturating_sub(MOST))..];
    let said = said
        .iter()
        .take(MOST)
        .map(|line| line.chars().take(200).collect());
    match said.collect::<Vec<String>>().join("\n") {
        said if said.is_empty() => format!("it ended with {status}"),
        said => said,
    }
}

/// All that a bare `show` prints. The kit lists them when it is asked for a field that no game has.
pub fn field_names(game: Game) -> Result<Vec<String>> {
    let said = run(game, "show ?")?.stderr;
    let names = said
        .rsplit_once("It can show: ")
        .map_or("", |(_, names)| names.trim());
    Ok(names
        .split(", ")
        .filter(|name| *name != "sounds")
        .map(str::to_owned)
        .collect())
}
