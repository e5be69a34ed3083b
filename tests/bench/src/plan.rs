//! The `[bench]` table of a game's TOML file, and the scenes and edits that are made from it.

use anyhow::{Context, Result, bail, ensure};
use engine::game::Game;
use engine::repo::Repo;
use engine::step::Step;
use serde::Deserialize;

/// How many times `round` is played. That is longer than any measurement lasts.
const ROUNDS: usize = 200;
/// A move of random play takes half a second.
const MOVES_PER_MINUTE: usize = 120;

/// The `[bench]` table of `book/games/GAME.toml`: what the game is measured on.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The path of a scene file that fills the board. It is played once, before `round`.
    start: Option<String>,
    /// Scene lines that keep the board full when they are repeated.
    round: Option<String>,
    /// The keys that random play holds down.
    keys: Vec<String>,
    /// The area in which random play drags the mouse sideways, instead of using `keys`.
    drags: Option<Area>,
    /// A key that random play presses every 100 seconds, to start again.
    restart: Option<String>,
    /// How to open a collection of levels, if the game can.
    pub levels: Option<Levels>,
    /// Where a number is changed to time a rebuild. Only the first game that has this is used.
    rebuild: Option<Location>,
    /// Where each marked submission has its own code. Only the first game that has this is used.
    marking: Option<Location>,
}

/// A rectangle of the window, in pixels.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Area {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

/// The `[bench.levels]` table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Levels {
    /// The game's command-line option that takes a file of levels.
    pub flag: String,
    /// The scene field that shows how many levels are open.
    pub field: String,
    /// The text of one level, which is repeated to make a collection.
    pub one: String,
}

/// A position in the source of one of the game's steps.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Location {
    /// The step's number. The default is the last step.
    step: Option<u32>,
    /// A file of the step's `src`.
    file: String,
    /// The text that comes just before the position.
    after: String,
}

impl Plan {
    pub fn read(repo: &Repo, game: Game) -> Result<Plan> {
        #[derive(Deserialize)]
        struct GameFile {
            #[serde(default)]
            bench: Plan,
        }
        let file: GameFile = repo.game_tables(game)?;
        Ok(file.bench)
    }

    /// A scene that stays on as full a board as the game can hold.
    pub fn fullest_board(&self, repo: &Repo) -> Result<String> {
        let start = match &self.start {
            Some(path) => repo.read(path)?,
            None => String::new(),
        };
        let round = self.round.as_deref().unwrap_or("wait 1");
        Ok(start + &format!("{round}\n").repeat(ROUNDS))
    }

    /// A scene of two random moves a second, with Enter now and then to get past any message.
    pub fn random_play(&self, minutes: usize) -> String {
        let mut rng = Rng(1);
        (0..minutes * MOVES_PER_MINUTE)
            .map(|index| self.random_move(index, &mut rng))
            .collect()
    }

    /// The scene lines of one move, which last 30 ticks.
    fn random_move(&self, index: usize, rng: &mut Rng) -> String {
        if index.is_multiple_of(20) {
            "press enter\nticks 28\n".to_owned()
        } else if let Some(key) = &self.restart
            && index % 200 == 1
        {
            format!("press {key}\nticks 28\n")
        } else if let Some(area) = &self.drags {
            let y = area.top + rng.below(area.height);
            let from = area.left + rng.below(area.width);
            let to = area.left + rng.below(area.width);
            format!("drag {from} {y} {to} {y}\nticks 21\n")
        } else if self.keys.is_empty() {
            "ticks 30\n".to_owned()
        } else {
            let key = &self.keys[rng.below(self.keys.len())];
            format!("hold {key} 0.2\nticks 18\n")
        }
    }
}

/// A linear congruential generator, so that every version of the course plays the same moves.
struct Rng(usize);

impl Rng {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = (self.0 * 75 + 74) % 65_537;
        self.0 % bound.max(1)
    }
}

/// A position in a source file, at which the benchmark inserts code.
pub struct EditPoint {
    /// The package's folder, within the checkout.
    folder: String,
    /// The file, within the package's folder.
    pub file: String,
    /// The text that comes just before the position.
    pub after: String,
    original: String,
}

impl EditPoint {
    fn new(repo: &Repo, folder: &str, file: &str, after: &str) -> Result<EditPoint> {
        let path = format!("{folder}/src/{file}");
        let original = repo.read(&path)?;
        ensure!(original.contains(after), "{path} has no `{after}`");
        Ok(EditPoint {
            folder: folder.to_owned(),
            file: format!("src/{file}"),
            after: after.to_owned(),
            original,
        })
    }

    /// The position of a number in the baseline program.
    pub fn baseline(repo: &Repo) -> Result<EditPoint> {
        EditPoint::new(repo, "tests/bench/baseline", "main.rs", "RADIUS: f32 = ")
    }

    /// The step and the position that `rebuild` names.
    pub fn rebuild(repo: &Repo) -> Result<(Step, EditPoint)> {
        EditPoint::from_plans(repo, "rebuild", |plan| plan.rebuild)
    }

    /// The step and the position that `marking` names.
    pub fn marking(repo: &Repo) -> Result<(Step, EditPoint)> {
        EditPoint::from_plans(repo, "marking", |plan| plan.marking)
    }

    fn from_plans(
        repo: &Repo,
        key: &str,
        location_in: fn(Plan) -> Option<Location>,
    ) -> Result<(Step, EditPoint)> {
        for game in repo.games() {
            let Some(location) = location_in(Plan::read(repo, game)?) else {
                continue;
            };
            let step = match location.step {
                Some(number) => Step::named(repo, &format!("{}_step{number}", game.name()))?,
                None => game.last_step(),
            };
            let point = EditPoint::new(repo, &step.folder(), &location.file, &location.after)
                .with_context(|| format!("`{key}` in the [bench] of {}.toml", game.name()))?;
            return Ok((step, point));
        }
        bail!("no game's [bench] has `{key}`")
    }

    /// The file, within the checkout.
    pub fn path(&self) -> String {
        format!("{}/{}", self.folder, self.file)
    }

    /// The file's original text, with `code` inserted.
    pub fn insert(&self, code: &str) -> String {
        let replacement = format!("{}{code}", self.after);
        self.original.replace(&self.after, &replacement)
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use checker::process::{self, Limits};

    use super::*;

    #[test]
    fn the_benchmark_finds_what_each_game_names() {
        let repo = Repo::find().unwrap();
        for point in [
            EditPoint::baseline(&repo).unwrap(),
            EditPoint::rebuild(&repo).unwrap().1,
            EditPoint::marking(&repo).unwrap().1,
        ] {
            assert_ne!(point.insert("1"), point.original);
        }
        for game in repo.games() {
            let program = game.last_step().build(&repo).unwrap();
            let plan = Plan::read(&repo, game).unwrap();
            for scene in [plan.fullest_board(&repo).unwrap(), plan.random_play(3)] {
                let mut replay = Command::new(&program);
                replay.args(["--replay", "-"]);
                let outcome = process::run(&mut replay, &scene, Limits::seconds(60)).unwrap();
                assert!(
                    outcome.succeeded(),
                    "{game:?}: {}",
                    outcome.describe_failure()
                );
            }
        }
    }
}
