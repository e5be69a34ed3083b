//! The checkout: where it is, and reading its files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use crate::cargo::Metadata;
use crate::folder::{clean, files_under};
use crate::game::{self, Game};
use crate::names;

/// This environment variable names another folder for what the checkout remembers of its learner.
pub const RECORDS_VAR: &str = "GRID_GAMES_RECORDS_DIR";

/// A checkout of the course. Paths within it are strings with `/`, as messages and pages show them.
pub struct Repo {
    pub root: PathBuf,
    /// The folder that says what the learner has done, and where they last worked.
    pub records: PathBuf,
    games: Vec<Game>,
    target: OnceLock<PathBuf>,
}

impl Repo {
    /// The checkout that holds the current folder, or else the one that this tool is run from.
    pub fn find() -> Result<Repo> {
        let here = std::env::current_dir()?;
        // `cargo run` sets this afresh. Moving the checkout rebuilds nothing, so the path that was
        // compiled in may be out of date.
        let run_from = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let root = here
            .ancestors()
            .chain(run_from.ancestors())
            .chain(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors())
            .find(|dir| dir.join("book/book.toml").is_file() && dir.join("Cargo.toml").is_file())
            .context("run this in the course's folder, the one that holds `book` and `steps`")?;
        let mut repo = Repo::at(root.to_owned())?;
        if let Some(dir) = std::env::var_os(RECORDS_VAR).filter(|dir| !dir.is_empty()) {
            repo.records = dir.into();
        }
        Ok(repo)
    }

    pub fn at(root: PathBuf) -> Result<Repo> {
        let mut repo = Repo {
            records: root.clone(),
            root,
            games: Vec::new(),
            target: OnceLock::new(),
        };
        for name in repo.names(game::FOLDER, "toml") {
            let path = format!("{}/{name}.toml", game::FOLDER);
            let game = Game::new(name, repo.read_toml(&path)?);
            repo.games.push(game.context(path)?);
        }
        repo.games.sort_by_key(|game| game.order);
        Ok(repo)
    }

    /// In the book's order.
    pub fn games(&self) -> Vec<Game> {
        self.games.clone()
    }

    pub fn game(&self, name: &str) -> Result<Game> {
        let found = self.games().into_iter().find(|game| game.name() == name);
        found.ok_or_else(|| names::unknown("game", name, self.games().into_iter().map(Game::name)))
    }

    /// Parses one of the course's TOML files into the struct that describes its format.
    pub fn read_toml<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        parse_toml(path, &self.read(path)?)
    }

    /// Parses a game's file again, for a table that only one tool reads.
    pub fn game_tables<T: DeserializeOwned>(&self, game: Game) -> Result<T> {
        self.read_toml(&format!("{}/{}.toml", game::FOLDER, game.name()))
    }

    /// The full path of a file of the checkout. Every read goes through here, so that [`watching`]
    /// misses none.
    pub fn path(&self, path: &str) -> PathBuf {
        ASKED_FOR.with_borrow_mut(|paths| {
            if let Some(paths) = paths {
                paths.insert(path.to_owned());
            }
        });
        self.root.join(path)
    }

    /// A text file, with `\n` line ends whatever the checkout has.
    pub fn read(&self, path: &str) -> Result<String> {
        let text = fs::read_to_string(self.path(path));
        Ok(clean(&text.with_context(|| format!("cannot read {path}"))?))
    }

    /// The names, less `.extension`, of the files of that kind under a folder.
    pub fn names(&self, folder: &str, extension: &str) -> Vec<String> {
        let suffix = format!(".{extension}");
        let files = files_under(&self.path(folder));
        files
            .iter()
            .filter_map(|file| Some(file.strip_suffix(&suffix)?.to_owned()))
            .collect()
    }

    /// Cargo's build folder.
    pub fn target(&self) -> Result<PathBuf> {
        if let Some(target) = self.target.get() {
            return Ok(target.clone());
        }
        let target = Metadata::of(&self.root)?.target_directory;
        Ok(self.target.get_or_init(|| target).clone())
    }

    /// A folder to work in, under `target`. Another run that wants it waits until this is dropped.
    pub fn scratch(&self, name: &str) -> Result<Scratch> {
        let scratch = self.unlocked_scratch(name)?;
        scratch.lock.lock()?;
        Ok(scratch)
    }

    /// Like [`scratch`](Self::scratch), but `None` if another run has it.
    pub fn scratch_if_free(&self, name: &str) -> Result<Option<Scratch>> {
        let scratch = self.unlocked_scratch(name)?;
        Ok(scratch.lock.try_lock().is_ok().then_some(scratch))
    }

    fn unlocked_scratch(&self, name: &str) -> Result<Scratch> {
        let dir = self.target()?.join("course").join(name);
        fs::create_dir_all(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
        let lock = File::create(dir.with_extension("lock"))?;
        Ok(Scratch { dir, lock })
    }
}

/// Parses a TOML file into the struct that describes its format. `path` is for the error.
pub fn parse_toml<T: DeserializeOwned>(path: &str, text: &str) -> Result<T> {
    toml_edit::de::from_str(text).with_context(|| path.to_owned())
}

thread_local! {
    static ASKED_FOR: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

/// Does some work, and also returns each path of the checkout that it asked for on this thread.
pub fn watching<T>(work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
    ASKED_FOR.set(Some(BTreeSet::new()));
    let result = work();
    (result, ASKED_FOR.take().unwrap_or_default())
}

/// A locked folder under `target`.
pub struct Scratch {
    pub dir: PathBuf,
    lock: File,
}
