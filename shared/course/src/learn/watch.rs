//! Noticing a save. It looks at the files again and again, since change events do not cross from
//! Windows into WSL, and a project has only a few dozen.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::repo;

const FOLDERS: [&str; 3] = ["src", "assets", "checks"];

/// Each file's time of change, and a hash of its size or, for source, of its text.
type Look = BTreeMap<PathBuf, (SystemTime, u64)>;

pub struct Watch {
    dir: PathBuf,
    built: Look,
    last: Look,
    since: SystemTime,
}

impl Watch {
    pub fn new(dir: &Path) -> Watch {
        let built = look(dir);
        Watch {
            dir: dir.to_owned(),
            last: built.clone(),
            built,
            since: SystemTime::now(),
        }
    }

    /// True once for each save, when two looks in a row agree. An editor that saves by renaming
    /// leaves a moment with no file.
    pub fn saw_a_save(&mut self) -> bool {
        let now = look(&self.dir);
        if std::mem::replace(&mut self.last, now.clone()) != now || now == self.built {
            return false;
        }
        // Cargo goes by times, so it would miss an older file that was renamed into place.
        for (path, state) in &now {
            if self.built.get(path) != Some(state) && state.0 <= self.since {
                let file = File::options().append(true).open(path);
                let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
                self.last
                    .extend(state_of(path).map(|state| (path.clone(), state)));
            }
        }
        self.built = self.last.clone();
        true
    }

    /// A build has ended. Cargo takes any file that is older than this to be part of it.
    pub fn note_build(&mut self) {
        self.since = SystemTime::now();
    }
}

fn look(dir: &Path) -> Look {
    let mut paths = vec![dir.join("Cargo.toml")];
    for folder in FOLDERS.map(|folder| dir.join(folder)) {
        paths.extend(
            repo::files_under(&folder)
                .iter()
                .map(|file| folder.join(file)),
        );
    }
    paths
        .into_iter()
        .filter_map(|path| Some((path.clone(), state_of(&path)?)))
        .collect()
}

fn state_of(path: &Path) -> Option<(SystemTime, u64)> {
    // Editors keep their locks and drafts under such names.
    let name = path
        .file_name()?
        .to_str()
        .filter(|name| !name.starts_with(['.', '#']))?;
    let about = fs::metadata(path).ok()?;
    let mut hash = DefaultHasher::new();
    match name.ends_with(".rs") {
        true => fs::read(path).ok()?.hash(&mut hash),
        false => about.len().hash(&mut hash),
    }
    Some((about.modified().ok()?, hash.finish()))
}
