//! The checkout: where it is, and reading and writing its files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::data::Data;
use crate::game::{self, Game};
use crate::{cargo, names};

/// A checkout of the course. Paths within it are strings with `/`, as messages and pages show them.
pub struct Repo {
    pub root: PathBuf,
    games: Vec<Game>,
    target: OnceLock<PathBuf>,
}

impl Repo {
    /// The checkout that holds the current folder, or else the one that this tool was built in.
    pub fn find() -> Result<Repo> {
        let here = std::env::current_dir()?;
        let root = here
            .ancestors()
            .chain(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors())
            .find(|dir| dir.join("book/book.toml").is_file() && dir.join("Cargo.toml").is_file())
            .context("run this in the course's folder, the one that holds `book` and `steps`")?;
        Repo::at(root.to_owned())
    }

    pub fn at(root: PathBuf) -> Result<Repo> {
        let mut repo = Repo {
            root,
            games: Vec::new(),
            target: OnceLock::new(),
        };
        for name in repo.names(game::FOLDER, "toml") {
            let data = repo.data(&format!("{}/{name}.toml", game::FOLDER))?;
            repo.games.push(Game::new(name, data)?);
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

    /// One of our TOML files.
    pub fn data(&self, path: &str) -> Result<Data> {
        Data::parse(path, &self.read(path)?)
    }

    /// The way to every file that a page is made from, so that [`watching`] misses none.
    pub fn path(&self, path: &str) -> PathBuf {
        ASKED_FOR.with_borrow_mut(|paths| paths.as_mut().map(|all| all.insert(path.to_owned())));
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
        let target = cargo::target_dir(&self.root)?;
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

thread_local! {
    static ASKED_FOR: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
}

/// Does some work, and also returns each path of the checkout that it asked for on this thread.
pub fn watching<T>(work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
    ASKED_FOR.set(Some(BTreeSet::new()));
    (work(), ASKED_FOR.take().unwrap_or_default())
}

pub struct Scratch {
    pub dir: PathBuf,
    lock: File,
}

/// The whole path of something that exists, as people write it.
pub fn full_path(path: &Path) -> Result<PathBuf> {
    // On Windows `canonicalize` gives a `\\?\` path, which editors and Cargo may refuse.
    let full = if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    };
    full.with_context(|| format!("there is no folder {}", path.display()))
}

/// Text without a byte-order mark or CRLF line ends.
pub fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Every file under `dir`, sorted, leaving out what tools put there. A missing folder has none.
pub fn files_under(dir: &Path) -> Vec<String> {
    const CLUTTER: [&str; 6] = [
        "target",
        "node_modules",
        ".git",
        ".DS_Store",
        "Thumbs.db",
        ".idea",
    ];
    const ENDINGS: [&str; 4] = ["~", ".swp", ".snap.new", ".pending-snap"];
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if CLUTTER.contains(&name.as_str()) || ENDINGS.iter().any(|end| name.ends_with(end)) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(
                files_under(&entry.path())
                    .iter()
                    .map(|file| format!("{name}/{file}")),
            );
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

/// Writes a file, making its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes one of the course's own files, whole or not at all, making its folder if need be.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(files::write_whole(path, bytes.as_ref())?)
}

/// Makes `to` a copy of `from`, and nothing more.
pub fn mirror(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to).with_context(|| format!("cannot empty {}", to.display()))?;
    }
    // Written and not copied, so that Cargo sees each file as new.
    files_under(from)
        .iter()
        .try_for_each(|file| write(&to.join(file), fs::read(from.join(file))?))
}
