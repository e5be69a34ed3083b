//! A cache of rendered pages, under `target`. An entry lasts until one of its inputs changes.
//!
//! The preprocessor is unoptimised, so that it shares what the learner has built. This keeps a
//! rebuild of the book quick all the same. `cargo course proof` does not use it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use engine::folder;
use engine::game;
use engine::repo::{self, Repo, Scratch};
use serde::{Deserialize, Serialize};

use crate::book::{self, Fault};
use engine::hash::hash;

/// The last line of an entry, as JSON. The page's Markdown comes before it, so a file that is cut
/// short has no valid footer.
#[derive(Deserialize, Serialize)]
struct Footer {
    /// A hash of all the inputs.
    key: u64,
    /// The files and folders that the page was made from.
    sources: BTreeSet<String>,
}

/// What shows whether a file has changed.
#[derive(Hash)]
struct FileStamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

pub struct PageCache<'a> {
    repo: &'a Repo,
    scratch: Scratch,
    /// A hash of the inputs that all pages share: this program, and the games' files.
    shared_key: u64,
    /// A newer file may have changed while a page read it. Some drives round times to 2 seconds.
    cutoff: SystemTime,
    /// The hash of each source that has been looked at, or `None` if it is newer than the cutoff.
    source_keys: Mutex<HashMap<String, Option<u64>>>,
}

impl<'a> PageCache<'a> {
    pub fn open(repo: &'a Repo) -> Result<Self> {
        let shared = [std::env::current_exe()?, repo.path(game::FOLDER)];
        Ok(PageCache {
            repo,
            shared_key: hash(shared.map(|path| stamps(&path))),
            cutoff: SystemTime::now() - Duration::from_secs(2),
            scratch: repo.scratch("pages")?,
            source_keys: Mutex::default(),
        })
    }

    /// A page's Markdown and its faults.
    pub fn render(&self, path: &str, text: &str) -> (String, Vec<Fault>) {
        let file = self.scratch.dir.join(format!("{:016x}", hash(path)));
        if let Some(markdown) = self.get(&file, text) {
            return (markdown, Vec::new());
        }
        let (page, sources) = repo::watching(|| book::render(self.repo, path, text));
        if page.faults.is_empty()
            && let Some(key) = self.key(text, &sources)
            && let Ok(footer) = serde_json::to_string(&Footer { key, sources })
        {
            // A failure to write costs only time.
            let _ = std::fs::write(file, format!("{}\n{footer}", page.markdown));
        }
        (page.markdown, page.faults)
    }

    fn get(&self, file: &Path, text: &str) -> Option<String> {
        let entry = std::fs::read_to_string(file).ok()?;
        let (markdown, footer) = entry.rsplit_once('\n')?;
        let Footer { key, sources } = serde_json::from_str(footer).ok()?;
        (self.key(text, &sources)? == key).then(|| markdown.to_owned())
    }

    fn key(&self, text: &str, sources: &BTreeSet<String>) -> Option<u64> {
        let mut known = self.source_keys.lock().expect("no panic while held");
        let mut keys = Vec::new();
        for path in sources {
            let key = known.entry(path.clone()).or_insert_with(|| {
                let stamps = stamps(&self.repo.path(path));
                let is_old = |it: &FileStamp| it.modified.is_some_and(|time| time < self.cutoff);
                stamps.iter().all(is_old).then(|| hash(&stamps))
            });
            keys.push((*key)?);
        }
        Some(hash((self.shared_key, text, keys)))
    }
}

/// The stamp of each file at or under a path.
fn stamps(path: &Path) -> Vec<FileStamp> {
    let files = if path.is_dir() {
        let files = folder::files_under(path);
        files.iter().map(|file| path.join(file)).collect()
    } else {
        vec![path.to_owned()]
    };
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok()?;
        Some(FileStamp {
            path,
            length: metadata.len(),
            modified: metadata.modified().ok(),
        })
    };
    files.into_iter().filter_map(stamp).collect()
}
