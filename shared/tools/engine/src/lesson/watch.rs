//! A file watcher that polls. Change events do not cross from Windows into WSL, and a build reads
//! only a hundred or so files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Lesson;
use crate::cargo::MANIFEST;
use crate::folder;
use crate::hash::hash;
use crate::project::BACKUPS;

const FOLDERS: [&str; 4] = ["src", "assets", "checks", "tests"];
/// Most saves are in `src`, so the other files are looked at less often.
const POLLS_PER_FULL_SCAN: u32 = 10;

/// A hash of each file's contents.
type Snapshot = BTreeMap<PathBuf, u64>;

pub struct Watcher {
    dir: PathBuf,
    /// An exercise is one file, and nothing else in its folder matters.
    only_file: Option<PathBuf>,
    /// The other files that a build has read, such as a crate of the learner's own.
    inputs: BTreeSet<PathBuf>,
    /// A build that fails does not say all that it needs, so then the whole folder is watched.
    watches_everything: bool,
    /// The files as they were at the last save that was reported.
    reported: Snapshot,
    previous_poll: Snapshot,
    polls: u32,
    /// Outside `src`, a file is hashed again only if its date or length changes.
    cache: BTreeMap<PathBuf, (SystemTime, u64, u64)>,
}

impl Watcher {
    pub fn of(lesson: &Lesson) -> Watcher {
        let only_file = lesson.exercise().map(|it| lesson.dir.join(it.path()));
        Watcher::new(&lesson.dir, only_file)
    }

    fn new(dir: &Path, only_file: Option<PathBuf>) -> Watcher {
        let mut watcher = Watcher {
            dir: dir.to_owned(),
            only_file,
            inputs: BTreeSet::new(),
            watches_everything: false,
            reported: Snapshot::new(),
            previous_poll: Snapshot::new(),
            polls: 0,
            cache: BTreeMap::new(),
        };
        watcher.reported = watcher.snapshot();
        watcher.previous_poll = watcher.reported.clone();
        watcher
    }

    /// Also watches what a build has read. A file that has changed since it `began` counts as
    /// saved.
    pub fn follow(&mut self, inputs: Vec<PathBuf>, has_failed: bool, began: SystemTime) {
        let watched_before = self.paths();
        self.inputs.extend(inputs);
        self.watches_everything = has_failed;
        let watched = self.paths();
        for path in watched_before.difference(&watched) {
            self.reported.remove(path);
        }
        for path in watched.difference(&watched_before) {
            let date = path.metadata().and_then(|it| it.modified());
            if date.is_ok_and(|date| date <= began || date > SystemTime::now())
                && let Some(hash) = self.hash(path)
            {
                self.reported.insert(path.clone(), hash);
            }
        }
    }

    /// True once for each save. It waits until two polls in a row agree, because an editor that
    /// saves by renaming leaves a moment with no file.
    pub fn poll(&mut self) -> bool {
        self.polls = self.polls.wrapping_add(1);
        let is_quiet = self.only_file.is_none()
            && self.previous_poll == self.reported
            && !self.has_src_changed();
        if is_quiet && !self.polls.is_multiple_of(POLLS_PER_FULL_SCAN) {
            return false;
        }
        let now = self.snapshot();
        let is_saved = now == self.previous_poll && now != self.reported;
        if is_saved {
            self.reported = now.clone();
        }
        self.previous_poll = now;
        is_saved
    }

    fn has_src_changed(&mut self) -> bool {
        let src = self.dir.join("src");
        let mut paths = folder::files_under(&src)
            .into_iter()
            .map(|file| src.join(file));
        paths.any(|path| self.hash(&path) != self.reported.get(&path).copied())
    }

    fn paths(&self) -> BTreeSet<PathBuf> {
        if let Some(file) = &self.only_file {
            return [file.clone()].into();
        }
        let mut paths = self.inputs.clone();
        paths.insert(self.dir.join(MANIFEST));
        for name in FOLDERS {
            let dir = self.dir.join(name);
            paths.extend(folder::files_under(&dir).iter().map(|file| dir.join(file)));
        }
        if self.watches_everything {
            let files = folder::files_except(&self.dir, &[BACKUPS, "course", "Cargo.lock"]);
            paths.extend(files.iter().map(|file| self.dir.join(file)));
        }
        paths
    }

    fn snapshot(&mut self) -> Snapshot {
        let paths = self.paths().into_iter();
        paths
            .filter_map(|path| self.hash(&path).map(|hash| (path, hash)))
            .collect()
    }

    fn hash(&mut self, path: &Path) -> Option<u64> {
        // Editors keep their drafts under such names.
        if path.file_name()?.to_str()?.starts_with('.') && !self.inputs.contains(path) {
            return None;
        }
        let metadata = fs::metadata(path).ok()?;
        let date = metadata.modified().ok()?;
        if let Some(&(old_date, old_length, hash)) = self.cache.get(path)
            && (old_date, old_length) == (date, metadata.len())
            && !path.starts_with(self.dir.join("src"))
        {
            return Some(hash);
        }
        let hash = hash(fs::read(path).ok()?);
        self.cache
            .insert(path.to_owned(), (date, metadata.len(), hash));
        Some(hash)
    }
}

#[test]
fn whatever_the_build_read_is_watched_and_clutter_is_not() {
    let parent = tempfile::tempdir().unwrap();
    let dir = parent.path().join("game");
    let included = parent.path().join("words.txt");
    folder::write(&included, "one").unwrap();
    let mut watcher = Watcher::new(&dir, None);
    let is_saved = |watcher: &mut Watcher, path: &Path, text: &str| {
        folder::write(path, text).unwrap();
        (0..=POLLS_PER_FULL_SCAN).any(|_| watcher.poll())
    };
    watcher.follow(vec![included.clone()], false, SystemTime::now());
    assert!(!is_saved(&mut watcher, &dir.join("src/#game.rs#"), "draft"));
    assert!(!is_saved(&mut watcher, &dir.join("notes.txt"), "mine"));
    assert!(is_saved(&mut watcher, &included, "three"));
    watcher.follow(Vec::new(), true, SystemTime::now());
    assert!(is_saved(&mut watcher, &dir.join("was_missing.txt"), "here"));
}
