//! The steps of the games, and the stages of "On your own".

use anyhow::{Context, Result};

use crate::folder::{Files, read_program};
use crate::game::Game;
use crate::repo::Repo;
use crate::{cargo, names};

/// What every game's first step is compared with.
pub const BARE_WINDOW: &str = "shared/templates/bare_window";
/// The workspace of "On your own".
pub const STAGES: &str = "book/on-your-own";
/// What "On your own" has the reader give to `cargo new`.
pub const OWN_PROJECT: &str = "ducklings";

/// One numbered program: a step of a game, or, with no game, a stage of "On your own".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub game: Option<Game>,
    pub number: u32,
}

impl Game {
    pub fn steps(self) -> Vec<Step> {
        let game = Some(self);
        (1..=self.step_count())
            .map(|number| Step { game, number })
            .collect()
    }

    pub fn last_step(self) -> Step {
        Step {
            game: Some(self),
            number: self.step_count(),
        }
    }
}

impl Step {
    /// Every step in the checkout, in the book's order, and then the stages.
    pub fn all(repo: &Repo) -> Vec<Step> {
        let games = repo.games().into_iter().map(Some).chain([None]);
        games.flat_map(|game| Step::of(repo, game)).collect()
    }

    pub fn of(repo: &Repo, game: Option<Game>) -> Vec<Step> {
        if let Some(game) = game {
            return game.steps();
        }
        let steps = (1..).map(|number| Step { game, number });
        steps
            .take_while(|step| repo.path(&step.folder()).join("Cargo.toml").is_file())
            .collect()
    }

    /// The step with this name or folder. A mistyped name gets the nearest real one.
    pub fn named(repo: &Repo, name: &str) -> Result<Step> {
        let name = name
            .split(['/', '\\'])
            .rfind(|part| !part.is_empty())
            .unwrap_or(name);
        let all = Step::all(repo);
        let found = all.iter().copied().find(|step| step.name() == name);
        found.ok_or_else(|| names::unknown("step", name, all.iter().map(|step| step.name())))
    }

    pub fn name(self) -> String {
        match self.game {
            Some(game) => format!("{}_step{}", game.name(), self.number),
            None => format!("stage{}", self.number),
        }
    }

    pub fn folder(self) -> String {
        let parent = if self.game.is_some() { "steps" } else { STAGES };
        format!("{parent}/{}", self.name())
    }

    /// Its page, within `book/src`.
    pub fn chapter(self) -> String {
        match self.game {
            Some(game) => format!("{}/step{}.md", game.name(), self.number),
            None => format!("on-your-own/stage{}.md", self.number),
        }
    }

    pub fn previous(self) -> Option<Step> {
        (self.number > 1).then(|| Step {
            number: self.number - 1,
            ..self
        })
    }

    /// The next step of the same game.
    pub fn next(self) -> Option<Step> {
        self.game?.steps().get(self.number as usize).copied()
    }

    /// "Popping". A stage's title is its chapter's heading, after any "On your own 2: ".
    pub fn title(self, repo: &Repo) -> String {
        if let Some(game) = self.game {
            return game.step_title(self.number).to_owned();
        }
        let chapter = repo
            .read(&format!("book/src/{}", self.chapter()))
            .unwrap_or_default();
        let heading = chapter.lines().find_map(|line| line.strip_prefix("# "));
        let heading = heading.unwrap_or_default();
        heading
            .split_once(": ")
            .map_or(heading, |(_, title)| title)
            .to_owned()
    }

    /// Builds a step of a game where it stands, and returns its program.
    pub fn build(self, repo: &Repo) -> Result<std::path::PathBuf> {
        let mut cargo = cargo::command(&repo.root);
        let build = cargo::build(cargo.args(["build", "--package", &self.name()]))?;
        Ok(build.program().with_context(|| self.name())?.to_owned())
    }

    pub fn files(self, repo: &Repo) -> Result<Files> {
        read_program(&repo.path(&self.folder()))
    }

    /// The program that this one is a change to, and this one, as a reader has them.
    pub fn before_and_after(self, repo: &Repo) -> Result<(Files, Files)> {
        let before = match (self.previous(), self.game) {
            (Some(previous), _) => previous.as_typed(previous.files(repo)?),
            (None, Some(_)) => read_program(&repo.path(BARE_WINDOW))?,
            (None, None) => cargo_new(OWN_PROJECT),
        };
        Ok((before, self.as_typed(self.files(repo)?)))
    }

    /// A reader types every stage into one project, whose name never changes.
    pub fn as_typed(self, mut files: Files) -> Files {
        if let (None, Some(manifest)) = (self.game, files.get_mut("Cargo.toml")) {
            let ours = format!("name = \"{}\"", self.name());
            let theirs = format!("name = \"{OWN_PROJECT}\"");
            *manifest = String::from_utf8_lossy(manifest)
                .replacen(&ours, &theirs, 1)
                .into_bytes();
        }
        files
    }
}

/// What `cargo new` makes.
fn cargo_new(name: &str) -> Files {
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n\n[dependencies]\n"
    );
    let main = "fn main() {\n    println!(\"Hello, world!\");\n}\n";
    Files::from([
        ("Cargo.toml".into(), manifest.into()),
        ("src/main.rs".into(), main.into()),
    ])
}

/// The full path of a file that a page or a stored edit calls `board.rs` or `src/board.rs`.
pub fn resolve_file<'a>(name: &str, known: impl Iterator<Item = &'a String>) -> Result<String> {
    let known: Vec<&String> = known.collect();
    [name.to_owned(), format!("src/{name}")]
        .into_iter()
        .find(|path| known.contains(&path))
        .ok_or_else(|| names::unknown("file", name, known.iter().map(|path| short_path(path))))
}

/// `board.rs` for `src/board.rs`.
pub fn short_path(path: &str) -> &str {
    path.strip_prefix("src/").unwrap_or(path)
}
