//! Makes Cargo rebuild a game whenever the contents of its files have changed.
//!
//! Cargo compares dates, so it misses a file that comes back from a backup with its old date
//! (rust-lang/cargo#7982). This module records a hash of every file that a build read. Before the
//! next build, it gives a new date to any file that Cargo would wrongly pass over.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

/// What is known of the last build.
///
/// In its file, the first line is the program's date and path. Each other line is an input's hash
/// and path.
#[derive(Default)]
struct Record {
    program: PathBuf,
    program_date: u128,
    inputs: BTreeMap<PathBuf, u64>,
}

impl Record {
    fn read(path: &Path) -> Option<Record> {
        let text = fs::read_to_string(path).ok()?;
        let mut lines = text.lines().map(|line| line.split_once(' '));
        let (date, program) = lines.next()??;
        let mut inputs = BTreeMap::new();
        for line in lines {
            let (hash, input) = line?;
            inputs.insert(input.into(), hash.parse().ok()?);
        }
        Some(Record {
            program: program.into(),
            program_date: date.parse().ok()?,
            inputs,
        })
    }

    fn write(&self, path: &Path) -> Result<()> {
        let mut text = format!("{} {}\n", self.program_date, self.program.display());
        for (input, hash) in &self.inputs {
            text += &format!("{hash} {}\n", input.display());
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(files::write_whole(path, text.as_bytes())?)
    }
}

/// Surrounds one run of Cargo: call [`before_build`](Self::before_build), build, and then call
/// [`after_build`](Self::after_build).
pub struct Freshness {
    record_path: PathBuf,
    record: Record,
    is_stale: bool,
    /// Files that get their date back after the build, so that an editor sees no change: the
    /// path, the old date, and the date that we gave it.
    borrowed_dates: Vec<(PathBuf, SystemTime, SystemTime)>,
}

impl Freshness {
    /// `sources` are the files that the build is expected to read, besides those in the record.
    /// Files under `libraries` are ours and slow to build, so they count only when they are known
    /// to have changed.
    pub fn before_build(
        record_path: &Path,
        sources: Vec<PathBuf>,
        libraries: &[PathBuf],
    ) -> Result<Freshness> {
        let mut record = Record::read(record_path).unwrap_or_default();
        // After a build that we did not see, the program may come from any version of the files.
        let is_our_build = nanoseconds(&record.program) == Some(record.program_date);
        let last_build = date(record_path);
        let known = std::mem::take(&mut record.inputs);
        let mut freshness = Freshness {
            record_path: record_path.to_owned(),
            record,
            is_stale: !is_our_build,
            borrowed_dates: Vec::new(),
        };
        for path in known.keys().cloned().chain(sources) {
            let (Some(hash), Some(old_date)) = (hash_of(&path), date(&path)) else {
                freshness.is_stale = true;
                continue;
            };
            if freshness.record.inputs.insert(path.clone(), hash).is_some() {
                continue;
            }
            let has_changed = known.get(&path).is_some_and(|known| *known != hash);
            let is_library = libraries.iter().any(|folder| path.starts_with(folder));
            freshness.is_stale |= has_changed;
            if has_changed && Some(old_date) <= last_build {
                set_date(&path, SystemTime::now())?;
            } else if !is_our_build && !is_library {
                let new_date = set_date(&path, SystemTime::now())?;
                freshness.borrowed_dates.push((path, old_date, new_date));
            }
        }
        // Written now, because its date stands for the start of the build.
        freshness.record.write(record_path)?;
        Ok(freshness)
    }

    /// Whether the program that exists may differ from the files.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Records a build that succeeded. After one that failed, only drop this.
    pub fn after_build(mut self, program: &Path) -> Result<()> {
        let started = date(&self.record_path);
        let before = std::mem::take(&mut self.record.inputs);
        for input in inputs_of(program) {
            if let Some(hash) = before.get(&input).copied().or_else(|| hash_of(&input)) {
                self.record.inputs.insert(input, hash);
            }
        }
        self.record.program = program.to_owned();
        self.record.program_date = nanoseconds(program).unwrap_or_default();
        self.record.write(&self.record_path)?;
        set_date(&self.record_path, started.unwrap_or_else(SystemTime::now))?;
        Ok(())
    }
}

impl Drop for Freshness {
    fn drop(&mut self) {
        for (path, old_date, new_date) in &self.borrowed_dates {
            // A file that was saved during the build keeps the date of that save.
            if date(path) == Some(*new_date) {
                let _ = set_date(path, *old_date);
            }
        }
    }
}

/// The files that a program was built from, according to Cargo's dep-info file beside it.
pub fn inputs_of(program: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(program.with_extension("d")).unwrap_or_default();
    let (_, inputs) = text.trim_end().split_once(": ").unwrap_or_default();
    // A space in a path is written as `\ `.
    let inputs = inputs.replace("\\ ", "\0");
    let paths = inputs.split_whitespace();
    paths.map(|path| path.replace('\0', " ").into()).collect()
}

fn hash_of(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    fs::read(path).ok()?.hash(&mut hasher);
    Some(hasher.finish())
}

fn date(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn nanoseconds(path: &Path) -> Option<u128> {
    let since_1970 = date(path)?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    Some(since_1970.as_nanos())
}

/// Returns the date as the disk stored it, which may be rounded.
fn set_date(path: &Path, new_date: SystemTime) -> Result<SystemTime> {
    // Windows needs the file open for writing. Elsewhere, its owner may date a read-only file.
    let file = File::options().append(true).open(path);
    file.or_else(|_| File::open(path))
        .and_then(|file| file.set_modified(new_date))
        .with_context(|| format!("cannot make Cargo rebuild {}", path.display()))?;
    Ok(date(path).unwrap_or(new_date))
}
