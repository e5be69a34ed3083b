//! Challenges: changes to a finished game, or whole small games, that have rules and no listing.

use anyhow::{Context, Result};
use checker::check::{self, Check};
use serde::Deserialize;

use crate::code::replacement::{self, Replacement};
use crate::folder::{Files, only_src};
use crate::game::Game;
use crate::repo::Repo;
use crate::task::{Task, checks};
use crate::{names, starter};

/// Has a folder for each challenge.
pub const FOLDER: &str = "book/challenges";
/// In `book/src`, the page that lists them all.
pub const INDEX_PAGE: &str = "challenges/index.md";
const FILE: &str = "challenge.toml";

/// The format of `challenge.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub title: String,
    /// The finished game to change. With none, the learner begins from the starter game.
    game: Option<String>,
    /// An estimate of how long it takes.
    pub minutes: u32,
    /// The Rust that it needs.
    pub rust: String,
    /// One sentence, for lists.
    pub summary: String,
    /// These three are as a step's [`Task`] has them.
    pub rules: String,
    pub judge: Vec<String>,
    pub hints: Vec<String>,
}

/// The format of `answer.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// Why it is written as it is, in Markdown.
    pub why: String,
    edit: Vec<Replacement>,
}

pub struct Challenge {
    pub name: String,
    pub game: Option<Game>,
    pub description: Description,
}

impl Challenge {
    pub fn names(repo: &Repo) -> Vec<String> {
        let files = repo.names(FOLDER, "toml");
        let names = files.iter().filter_map(|it| it.strip_suffix("/challenge"));
        names.map(str::to_owned).collect()
    }

    /// In the order of the games, and then from the quickest to the longest.
    pub fn all(repo: &Repo) -> Result<Vec<Challenge>> {
        let mut all = Vec::new();
        for name in Challenge::names(repo) {
            all.push(Challenge::load(repo, &name)?);
        }
        let order = |it: &Challenge| it.game.map_or(usize::MAX, |game| game.order);
        all.sort_by_key(|it| (order(it), it.description.minutes));
        Ok(all)
    }

    pub fn load(repo: &Repo, name: &str) -> Result<Challenge> {
        let path = format!("{FOLDER}/{name}/{FILE}");
        let description: Description = repo.read_toml(&path)?;
        let game = description.game.as_ref().map(|game| repo.game(game));
        Ok(Challenge {
            name: name.to_owned(),
            game: game.transpose().context(path)?,
            description,
        })
    }

    /// Its name in the record of what is [`done`](crate::done).
    pub fn id(&self) -> String {
        format!("challenge/{}", self.name)
    }

    /// The path of one of its files, within the checkout.
    pub fn path(&self, file: &str) -> String {
        format!("{FOLDER}/{}/{file}", self.name)
    }

    /// Its page, within `book/src`. Its name is its anchor there.
    pub fn page(&self) -> String {
        format!("challenges/{}.md", self.game.map_or("new", Game::name))
    }

    /// "20 minutes", or "3 hours".
    pub fn time(&self) -> String {
        match self.description.minutes as usize {
            minutes if minutes % 60 == 0 => names::count(minutes / 60, "hour"),
            minutes => names::count(minutes, "minute"),
        }
    }

    pub fn task(&self) -> Task {
        let description = &self.description;
        Task {
            rules: description.rules.clone(),
            judge: description.judge.clone(),
            hints: description.hints.clone(),
            ..Task::default()
        }
    }

    /// Its own checks, and those of the finished game that its `rules.txt` keeps.
    pub fn checks(&self, repo: &Repo) -> Result<Vec<Check>> {
        let inherited = match self.game {
            Some(game) => checks::ours(repo, game.last_step())?,
            None => Vec::new(),
        };
        check::read_folder(&repo.path(&self.path(check::FOLDER)), &inherited)
    }

    pub fn starting_code(&self, repo: &Repo) -> Result<Files> {
        Ok(only_src(match self.game {
            Some(game) => game.last_step().files(repo)?,
            None => starter::files(repo)?,
        }))
    }

    pub fn answer(&self, repo: &Repo) -> Result<Answer> {
        repo.read_toml(&self.path("answer.toml"))
    }

    /// The starting code, with our answer's edits made in it.
    pub fn answer_code(&self, repo: &Repo) -> Result<Files> {
        replacement::apply(self.starting_code(repo)?, &self.answer(repo)?.edit)
            .with_context(|| self.path("answer.toml"))
    }
}
