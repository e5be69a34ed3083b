//! Keeps each faultless page, under `target`, until its text or a file that it was made from changes.
//!
//! The preprocessor is unoptimised, so that it shares what the learner has built. This keeps a
//! rebuild of the book quick all the same. `cargo course proof` does not use it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use course::game;
use course::repo::{self, Repo, Scratch};

use crate::book::{self, Fault};
use crate::checkpoints::cache::hash;

/// The name, length and time of each file at or under a path.
type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub struct PageCache<'a> {
    repo: &'a Repo,
    scratch: Scratch,
    /// A hash of what every page rests on: this program, and the games' files.
    ground: u64,
    /// A file that is newer may have changed while a page read it. Some drives count in twos of seconds.
    settled: SystemTime,
    /// For each path that has been looked at, a hash of its stamps and whether all are settled.
    seen: Mutex<HashMap<String, (u64, bool)>>,
}

impl<'a> PageCache<'a> {
    pub fn open(repo: &'a Repo) -> Result<Self> {
        let ground = [std::env::current_exe()?, repo.path(game::FOLDER)];
        Ok(PageCache {
            repo,
            ground: hash(ground.map(|path| stamps(&path))),
            settled: SystemTime::now() - Duration::from_secs(2),
            scratch: repo.scratch("pages")?,
            seen: Mutex::default(),
        })
    }

    /// A page's Markdown and its faults.
    pub fn render(&self, path: &str, text: &str) -> (String, Vec<Fault>) {
        let file = self.scratch.dir.join(format!("{:016x}", hash(path)));
        if let Some(markdown) = self.get(&file, text) {
            return (markdown, Vec::new());
        }
        let (page, sources) = repo::watching(|| book::render(self.repo, path, text));
        if let (Some(key), true) = (self.key(text, &sources), page.faults.is_empty()) {
            // The key comes last, so a file that is cut short has none. Failing costs only time.
            let label = serde_json::json!([key, sources]);
            let _ = std::fs::write(file, format!("{}\n{label}", page.markdown));
        }
        (page.markdown, page.faults)
    }

    fn get(&self, file: &Path, text: &str) -> Option<String> {
        let kept = std::fs::read_to_string(file).ok()?;
        let (markdown, label) = kept.rsplit_once('\n')?;
        let (key, sources) = serde_json::from_str(label).ok()?;
        (self.key(text, &sources) == Some(key)).then(|| markdown.to_owned())
    }

    fn key(&self, text: &str, sources: &BTreeSet<String>) -> Option<u64> {
        let mut seen = self.seen.lock().expect("no panic while held");
        let hashes = sources.iter().map(|path| {
            let (hash, is_settled) = *seen.entry(path.clone()).or_insert_with(|| {
                let stamps = stamps(&self.repo.path(path));
                let is_old = |time: Option<_>| time.is_some_and(|time| time < self.settled);
                (hash(&stamps), stamps.iter().all(|stamp| is_old(stamp.2)))
            });
            is_settled.then_some(hash)
        });
        Some(hash((
            self.ground,
            text,
            hashes.collect::<Option<Vec<_>>>()?,
        )))
    }
}

fn stamps(path: &Path) -> Stamps {
    let files = match path.is_dir() {
        true => repo::files_under(path)
            .iter()
            .map(|file| path.join(file))
            .collect(),
        false => vec![path.to_owned()],
    };
    let stamp = |file: PathBuf| {
        let about = file.metadata().ok()?;
        Some((file, about.len(), about.modified().ok()))
    };
    files.into_iter().filter_map(stamp).collect()
}
