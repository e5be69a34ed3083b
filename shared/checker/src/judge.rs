//! Runs checks on a built game, and gives a ruling on each.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use scene::{BOARD, Fault, Kind, Problem, Shown};

use crate::chance::{self, Broken, Property, SEEDS};
use crate::check::{Check, Wanted};
use crate::play::{self, End, Game, Played};
use crate::process::Ending;
use crate::timing::{self, Shift};
use crate::{Profile, jobs};

/// After this many scenes that had to be stopped, the rest are not run. They are counted and not
/// timed, so that a busy machine changes no mark.
const MAX_RUNAWAYS: usize = 3;
/// Few enough that a `println!` in every tick is no flood.
const SEEDS_PER_RUN: usize = 30;
/// A game that prints this many lines and never ends is printing in its endless loop.
const FLOOD_LINES: usize = 20_000;

/// What was found of one check.
#[derive(Clone)]
pub struct Ruling {
    pub outcome: Outcome,
    /// What the game itself printed on the way to a failure, abridged.
    pub printed: String,
    /// For a rule about chance, a game that shows the failure.
    pub seed: Option<u64>,
}

impl Ruling {
    fn new(outcome: Outcome, printed: &str) -> Ruling {
        Ruling {
            outcome,
            printed: play::abridge(printed),
            seed: None,
        }
    }

    pub fn holds(&self) -> bool {
        self.outcome.holds()
    }
}

/// Whether a rule holds and, if it does not, how the game went wrong.
#[derive(Clone)]
pub enum Outcome {
    Holds,
    /// One `show`, counting from 0, is not as expected. `wrong` names the fields at fault.
    Differs {
        show: usize,
        /// With its board whole, and laid out as theirs is.
        expected: Shown,
        actual: Shown,
        wrong: Vec<String>,
    },
    Unlikely(Broken),
    /// `scene.rs` cannot set or show something, so the rule could not be tried.
    Unwired(String),
    /// The game's board is not the size that the scene's is, so the rule could not be tried.
    OtherSize(String),
    /// The game ended with this error of its own.
    Refuses(String),
    /// With the message and its place, or else how the program ended.
    Panics(String),
    OutOfTime,
    /// The game was still making progress at the end of this time.
    TooSlow(Duration),
    OutOfMemory,
    TooMuchOutput,
    NotRun,
}

impl Outcome {
    pub fn holds(&self) -> bool {
        matches!(self, Outcome::Holds)
    }

    /// Whether the game had to be stopped.
    pub fn is_runaway(&self) -> bool {
        matches!(
            self,
            Self::OutOfTime | Self::TooSlow(_) | Self::OutOfMemory | Self::TooMuchOutput
        )
    }

    /// In a word or two, for the list of rules. The marks' `status` column is the engine's
    /// `Status`.
    pub fn label(&self) -> &'static str {
        match self {
            Outcome::Holds => "ok",
            Outcome::Differs { .. } | Outcome::Unlikely(_) | Outcome::Refuses(_) => "wrong",
            Outcome::Unwired(_) => "unwired",
            Outcome::OtherSize(_) => "other size",
            Outcome::Panics(_) => "panic",
            Outcome::OutOfTime => "timeout",
            Outcome::TooSlow(_) => "too slow",
            Outcome::OutOfMemory => "out of memory",
            Outcome::TooMuchOutput => "too much output",
            Outcome::NotRun => "not run",
        }
    }
}

/// A ruling for each check. It is an error only if the program cannot be started.
pub fn all(program: &Path, checks: &[Check], profile: &Profile) -> Result<Vec<Ruling>> {
    in_parallel(program, checks, profile, 1, &AtomicBool::new(false))
}

/// Gives the same rulings as [`all`], on several threads. Once `cancel` is set, no more are run.
pub fn in_parallel(
    program: &Path,
    checks: &[Check],
    profile: &Profile,
    threads: usize,
    cancel: &AtomicBool,
) -> Result<Vec<Ruling>> {
    let not_run = || Ruling::new(Outcome::NotRun, "");
    let runaways = AtomicUsize::new(0);
    let mut rulings = jobs::map(threads, checks, |check| {
        if cancel.load(Ordering::Relaxed) || runaways.load(Ordering::Relaxed) >= MAX_RUNAWAYS {
            return Ok(not_run());
        }
        let levels = check.levels.as_deref();
        let game = Game {
            program,
            levels,
            cancel: Some(cancel),
        };
        let ruling = match &check.wanted {
            Wanted::Output(expected) => by_output(game, check, expected, profile)?,
            Wanted::Chance(properties) => by_chance(game, check, properties)?,
        };
        if ruling.outcome.is_runaway() {
            runaways.fetch_add(1, Ordering::Relaxed);
        }
        Ok(ruling)
    })?;
    // Other threads may have gone on past the last runaway. The result must not depend on that.
    let mut stopped = (0..rulings.len()).filter(|&index| rulings[index].outcome.is_runaway());
    if let Some(last) = stopped.nth(MAX_RUNAWAYS - 1) {
        rulings[last + 1..].fill_with(not_run);
    }
    Ok(rulings)
}

fn by_output(game: Game, check: &Check, expected: &[Shown], profile: &Profile) -> Result<Ruling> {
    let names: Vec<Vec<String>> = expected.iter().map(Shown::names).collect();
    let play = |shift| game.play(&timing::rewritten(&check.script, &names, shift));
    let played = play(Shift::None)?;
    if let Some(outcome) = cut_short(&played, names.len()) {
        return Ok(Ruling::new(outcome, &played.printed));
    }
    for (show, (expected, actual)) in expected.iter().zip(&played.shows).enumerate() {
        let mut expected = expected.clone();
        for (_, board) in expected.fields.iter_mut().filter(|field| field.0 == BOARD) {
            *board = profile.fill(board, played.board);
        }
        let differing = |actual: &Shown| profile.wrong_fields(&expected, actual);
        let mut wrong = differing(actual);
        // The whole state must be right at one timing, and not each field at its own.
        for shift in timing::shifts(&check.script, show, check.slack) {
            if wrong.is_empty() {
                break;
            }
            let shifted = play(shift)?;
            if cut_short(&shifted, names.len()).is_some() {
                break;
            }
            if differing(&shifted.shows[show]).is_empty() {
                wrong.clear();
            }
        }
        if !wrong.is_empty() {
            let actual = actual.clone();
            let differs = Outcome::Differs {
                show,
                expected,
                actual,
                wrong,
            };
            let outcome = ignored_field(game, check, profile)?.unwrap_or(differs);
            return Ok(Ruling::new(outcome, played.printed_by(show)));
        }
    }
    Ok(Ruling::new(Outcome::Holds, ""))
}

/// Finds a field that `scene.rs` names but does not keep, which would make any rule look wrong.
fn ignored_field(game: Game, check: &Check, profile: &Profile) -> Result<Option<Outcome>> {
    let fields = game.play("show")?.fields;
    let mut scene = String::new();
    let mut settings = Vec::new();
    for line in check.script.setting_up() {
        scene += &format!("{}\n", line.text);
        if let Kind::Set(setting) = &line.kind
            && setting.name != BOARD
            && fields.contains(&setting.name)
        {
            scene += &format!("show {}\n", setting.name);
            settings.push((&setting.name, &setting.value));
        }
    }
    let mut kept = settings.into_iter().zip(game.play(&scene)?.shows);
    Ok(kept.find_map(|((name, value), show)| {
        let kept = show.get(name);
        let why =
            format!("the scene sets `{name} {value}`, and straight afterwards it is `{kept}`");
        (!profile.agrees(name, value, kept)).then_some(Outcome::Unwired(why))
    }))
}

fn by_chance(game: Game, check: &Check, properties: &[Property]) -> Result<Ruling> {
    let mut fields: Vec<String> = properties.iter().map(|p| p.field().to_owned()).collect();
    fields.sort();
    fields.dedup();
    let shows_per_game = check.script.shows().len();
    let scene = timing::rewritten(&check.script, &vec![fields; shows_per_game], Shift::None);
    let play = |seeds: &[u64]| {
        let games = seeds.iter().map(|seed| format!("seed {seed}\n{scene}"));
        game.play(&games.collect::<String>())
    };
    // A game that fails is played again alone, so that its ticks and what it prints are its own.
    let alone = |outcome: Outcome, seed: u64| {
        let played = play(&[seed])?;
        let outcome = cut_short(&played, shows_per_game).unwrap_or(outcome);
        Ok(Ruling {
            seed: Some(seed),
            ..Ruling::new(outcome, &played.printed)
        })
    };
    // Seed 1 comes again at the end, to see that the seed is what decides a game.
    let seeds: Vec<u64> = (1..=SEEDS).chain([1, 1]).collect();
    let mut shows = Vec::new();
    for seeds in seeds.chunks(SEEDS_PER_RUN) {
        let played = play(seeds)?;
        let seed = seeds[(played.shows.len() / shows_per_game).min(seeds.len() - 1)];
        match cut_short(&played, seeds.len() * shows_per_game) {
            None => shows.extend(played.shows),
            Some(outcome) if outcome.is_runaway() => {
                return Ok(Ruling {
                    seed: Some(seed),
                    ..Ruling::new(outcome, &played.printed)
                });
            }
            Some(outcome) => return alone(outcome, seed),
        }
    }
    let games: Vec<&[Shown]> = shows.chunks(shows_per_game).collect();
    let (games, again) = games.split_at(SEEDS as usize);
    let unseeded = again.iter().any(|game| *game != games[0]).then(|| Broken {
        sentence: "The same seed always gives the same game.".into(),
        finding: "Seed 1 gave two different games. Take every random number from `kit.dice`."
            .into(),
        seed: None,
    });
    match unseeded.or_else(|| chance::first_broken(properties, games)) {
        None => Ok(Ruling::new(Outcome::Holds, "")),
        Some(broken) => {
            let seed = broken.seed.unwrap_or(1);
            alone(Outcome::Unlikely(broken), seed)
        }
    }
}

/// Why a game did not get to the end of a scene with this many shows, if it did not.
pub fn cut_short(played: &Played, shows: usize) -> Option<Outcome> {
    let early = "the program ended before the scene did. `main` must pass the game to the kit";
    Some(match &played.end {
        End::Played if played.shows.len() == shows => return None,
        End::Played => Outcome::Unwired(early.into()),
        End::Refused(problem) => refusal(problem),
        End::Panicked(panic) => Outcome::Panics(play::abridge(&panic.to_string())),
        End::Failed(why) => Outcome::Refuses(play::abridge(why)),
        End::Unreported(Ending::TooSlow(time)) => Outcome::TooSlow(*time),
        End::Unreported(Ending::OutOfMemory) => Outcome::OutOfMemory,
        End::Unreported(Ending::OutOfTime) if played.printed.lines().count() <= FLOOD_LINES => {
            Outcome::OutOfTime
        }
        End::Unreported(Ending::OutOfTime | Ending::TooMuchOutput) => Outcome::TooMuchOutput,
        End::Unreported(Ending::Exited(status)) => match status.code() {
            Some(0) => Outcome::Unwired(early.into()),
            Some(1 | 2) => Outcome::Refuses(format!("it ended with {status}")),
            // Rust aborts when one request is too large, and the kit has no chance to report it.
            _ if played.printed.contains("memory allocation of") => Outcome::OutOfMemory,
            _ => Outcome::Panics(format!("it ended with {status}")),
        },
    })
}

/// The kit words a refusal for someone who mistyped a scene. Here the scene is right.
fn refusal(problem: &Problem) -> Outcome {
    match &problem.fault {
        Fault::MissingField(name) => Outcome::Unwired(format!("it has no line for `{name}`")),
        Fault::RowLength { given, wanted } => {
            Outcome::OtherSize(format!("{wanted} columns where the rule has {given}"))
        }
        Fault::RowCount { given, wanted } => {
            Outcome::OtherSize(format!("{wanted} rows where the rule has {given}"))
        }
        _ => Outcome::Unwired(format!("it refused a line of the scene: {}", problem.cause)),
    }
}

/// The failure to begin with: the earliest. A board of another size hides no rule that was really
/// tried.
pub fn first_failure<'a>(rulings: impl Iterator<Item = &'a Ruling>) -> Option<usize> {
    let failures = rulings.enumerate().filter(|(_, ruling)| !ruling.holds());
    let first = failures.min_by_key(|(_, ruling)| matches!(ruling.outcome, Outcome::OtherSize(_)));
    first.map(|(index, _)| index)
}
