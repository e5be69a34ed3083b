//! The games, their steps, and the stages of "On your own".

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};

use crate::names;
use crate::repo::{self, Repo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    BlockSlide,
    PopDrop,
    Tetris,
    Sokoban,
}

impl Game {
    /// In the book's order.
    pub const ALL: [Game; 4] = [Game::BlockSlide, Game::PopDrop, Game::Tetris, Game::Sokoban];

    /// As folders spell it.
    pub fn name(self) -> &'static str {
        match self {
            Game::BlockSlide => "block_slide",
            Game::PopDrop => "pop_drop",
            Game::Tetris => "tetris",
            Game::Sokoban => "sokoban",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Game::BlockSlide => "Block Slide",
            Game::PopDrop => "Pop Drop",
            Game::Tetris => "Tetris",
            Game::Sokoban => "Sokoban",
        }
    }

    pub fn named(name: &str) -> Result<Game> {
        let found = Game::ALL.into_iter().find(|game| game.name() == name);
        found.ok_or_else(|| names::unknown("game", name, Game::ALL.map(Game::name)))
    }
}

/// What every game's first step is compared with.
pub const BARE_WINDOW: &str = "shared/bare_window";
/// The workspace of "On your own".
pub const STAGES: &str = "book/on-your-own";
/// What "On your own" has the reader give to `cargo new`.
pub const OWN_PROJECT: &str = "ducklings";

/// A program's files, by their paths within its folder.
pub type Files = BTreeMap<String, Vec<u8>>;

/// One numbered program: a step of a game, or, with no game, a stage of "On your own".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub game: Option<Game>,
    pub number: u32,
}

impl Step {
    /// Every step in the checkout, in the book's order, and then the stages.
    pub fn all(repo: &Repo) -> Vec<Step> {
        let games = Game::ALL.map(Some).into_iter().chain([None]);
        games.flat_map(|game| Step::of(repo, game)).collect()
    }

    pub fn of(repo: &Repo, game: Option<Game>) -> Vec<Step> {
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

    /// "Popping", from the manifest's "Pop Drop, step 4: Popping", or else the chapter's heading.
    pub fn title(self, repo: &Repo) -> Result<String> {
        let manifest = repo.read(&format!("{}/Cargo.toml", self.folder()))?;
        let description = manifest
            .lines()
            .find_map(|line| line.strip_prefix("description = "));
        if let Some((_, title)) = description.and_then(|text| text.split_once(": ")) {
            return Ok(title.trim_end().trim_end_matches('"').to_owned());
        }
        let chapter = repo
            .read(&format!("book/src/{}", self.chapter()))
            .unwrap_or_default();
        Ok(chapter
            .lines()
            .find_map(|line| line.strip_prefix("# "))
            .unwrap_or_default()
            .to_owned())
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
            let [ours, theirs] =
                [&self.name(), OWN_PROJECT].map(|name| format!("name = \"{name}\""));
            *manifest = String::from_utf8_lossy(manifest)
                .replacen(&ours, &theirs, 1)
                .into_bytes();
        }
        files
    }
}

/// The files that make up the program in a folder. Text has `\n` line ends.
pub fn read_program(dir: &std::path::Path) -> Result<Files> {
    anyhow::ensure!(dir.is_dir(), "there is no folder {}", dir.display());
    let mut files = Files::new();
    for file in repo::files_under(dir) {
        let path = dir.join(&file);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        add_file(&mut files, &file, bytes);
    }
    Ok(files)
}

/// Adds a file to a program, unless it is one that Cargo writes for itself.
pub fn add_file(files: &mut Files, path: &str, bytes: Vec<u8>) {
    if path != "Cargo.lock" && path != ".gitignore" {
        let cleaned = str::from_utf8(&bytes).map(|text| repo::clean(text).into_bytes());
        files.insert(path.to_owned(), cleaned.unwrap_or(bytes));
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
