//! Finding the work in a folder or zip, as a school's system exports it. This only ever reads.

use std::fs::{self, File};
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use course::assignment::project::BACKUPS;
use course::step::{self, Files};

const MIB: u64 = 1 << 20;
/// The most that a submission may unpack to, not counting what is ignored.
const MOST_BYTES: u64 = 256 * MIB;
const MOST_FILES: usize = 20_000;
/// The most `src` and `assets` that one project may have.
const MOST_TAKEN: u64 = 32 * MIB;
const MOST_FOLDERS_DEEP: usize = 20;
const MOST_ZIPS_DEEP: usize = 3;
const IGNORED: [&str; 6] = [
    "target",
    "__MACOSX",
    "vendor",
    "node_modules",
    "Thumbs.db",
    BACKUPS,
];

/// Why a submission has nothing to mark.
#[derive(Clone, Debug)]
pub enum Fault {
    BadZip(String),
    TooLarge(String),
    Unreadable(String),
    NoCode,
}

pub struct Found {
    /// Where it is within the submission, if that holds more than one project.
    pub place: String,
    /// `src/…` and `assets/…`.
    pub work: Result<Files, Fault>,
}

#[derive(Clone)]
struct Entry {
    path: String,
    size: u64,
    is_link: bool,
    /// Its place in a zip.
    index: usize,
}

pub fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || IGNORED.contains(&name)
}

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// Every project in a folder or a zip: usually one, and never none.
pub fn read(path: &Path) -> Vec<Found> {
    let unreadable = |why: std::io::Error| Fault::Unreadable(why.to_string());
    let found = if path.is_dir() {
        let mut entries = Vec::new();
        list_folder(path, "", &mut entries).and_then(|()| {
            let mut read = |entry: &Entry| fs::read(path.join(&entry.path)).map_err(unreadable);
            projects(&entries, &mut read, 0)
        })
    } else {
        File::open(path)
            .map_err(unreadable)
            .and_then(|file| read_zip(file, 1))
    };
    let mut found = or_fault(found);
    if found.is_empty() {
        found = or_fault(Err(Fault::NoCode));
    }
    if let [only] = found.as_mut_slice() {
        only.place.clear();
    }
    found
}

fn or_fault(found: Result<Vec<Found>, Fault>) -> Vec<Found> {
    found.unwrap_or_else(|fault| {
        let (place, work) = (String::new(), Err(fault));
        vec![Found { place, work }]
    })
}

fn list_folder(dir: &Path, prefix: &str, entries: &mut Vec<Entry>) -> Result<(), Fault> {
    let unreadable = |why| Fault::Unreadable(format!("cannot read {}: {why}", dir.display()));
    for entry in fs::read_dir(dir).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if is_ignored(&name) {
            continue;
        } else if entries.len() >= MOST_FILES || prefix.matches('/').count() > MOST_FOLDERS_DEEP {
            return Err(Fault::TooLarge("it has too many files or folders".into()));
        }
        // This does not follow a link.
        let about = entry.metadata().map_err(unreadable)?;
        if about.is_dir() {
            list_folder(&entry.path(), &format!("{prefix}{name}/"), entries)?;
        } else {
            entries.push(Entry {
                path: format!("{prefix}{name}"),
                size: about.len(),
                is_link: !about.is_file(),
                index: 0,
            });
        }
    }
    Ok(())
}

fn read_zip(file: impl Read + Seek, depth: usize) -> Result<Vec<Found>, Fault> {
    let damaged =
        |why: &dyn std::fmt::Display| Fault::BadZip(format!("it cannot be unpacked: {why}"));
    let mut zip = ZipArchive::new(file).map_err(|why| damaged(&why))?;
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(|why| damaged(&why))?;
        // Some Windows tools write `\`.
        let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
        let parts: Vec<&str> = name
            .split('/')
            .filter(|part| !["", "."].contains(part))
            .collect();
        if parts.contains(&"..") || name.starts_with('/') || name.get(1..3) == Some(":/") {
            return Err(Fault::BadZip(format!("`{name}` leads outside the zip")));
        } else if name.ends_with('/') || parts.iter().any(|part| is_ignored(part)) {
            continue;
        } else if file.is_symlink() {
            return Err(Fault::BadZip(format!("`{name}` is a link, and not a file")));
        }
        entries.push(Entry {
            path: parts.join("/"),
            size: file.size(),
            is_link: false,
            index,
        });
    }
    if entries.len() > MOST_FILES || size(&entries) > MOST_BYTES {
        let limit = format!("{} MiB or {MOST_FILES} files", MOST_BYTES / MIB);
        return Err(Fault::TooLarge(format!("it unpacks to more than {limit}")));
    }
    let mut read = |entry: &Entry| {
        let file = zip.by_index(entry.index).map_err(|why| damaged(&why))?;
        let mut bytes = Vec::new();
        // A zip can understate a size.
        let count = file.take(entry.size + 1).read_to_end(&mut bytes);
        match count.map_err(|why| damaged(&why))? as u64 == entry.size {
            true => Ok(bytes),
            false => Err(damaged(&format!(
                "`{}` is not the size that it claims",
                entry.path
            ))),
        }
    };
    projects(&entries, &mut read, depth)
}

fn size<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> u64 {
    entries
        .into_iter()
        .fold(0, |sum, entry| sum.saturating_add(entry.size))
}

type Reader<'a> = &'a mut dyn FnMut(&Entry) -> Result<Vec<u8>, Fault>;

/// The projects among some files, and in any zips beside them.
fn projects(entries: &[Entry], read: Reader, zips_deep: usize) -> Result<Vec<Found>, Fault> {
    let holding = |file: &str| {
        let roots = entries
            .iter()
            .filter_map(|entry| entry.path.strip_suffix(file));
        roots
            .filter(|root| root.is_empty() || root.ends_with('/'))
            .collect::<Vec<_>>()
    };
    // Some hand in only what was inside `src`.
    let mut candidates = holding("src/main.rs");
    let whole = candidates.len();
    candidates.extend(holding("main.rs"));
    candidates[..whole].sort();
    candidates[whole..].sort();

    let (mut found, mut roots) = (Vec::new(), Vec::<&str>::new());
    for (index, root) in candidates.into_iter().enumerate() {
        if !roots
            .iter()
            .any(|other| root.starts_with(other) || other.starts_with(root))
        {
            roots.push(root);
            let place = root.trim_end_matches('/').to_owned();
            let work = take(entries, root, index < whole, read);
            found.push(Found { place, work });
        }
    }
    for entry in entries
        .iter()
        .filter(|entry| is_zip(&entry.path) && !entry.is_link)
    {
        if roots.iter().any(|root| entry.path.starts_with(root)) {
            continue;
        }
        let inner = if zips_deep >= MOST_ZIPS_DEEP || entry.size > 4 * MOST_BYTES {
            Err(Fault::TooLarge(format!(
                "`{}` is too big, or inside too many zips",
                entry.path
            )))
        } else {
            read(entry).and_then(|bytes| read_zip(Cursor::new(bytes), zips_deep + 1))
        };
        let inner = or_fault(inner);
        let several = inner.len() > 1;
        found.extend(inner.into_iter().map(|Found { place, work }| Found {
            place: if several {
                format!("{}/{place}", entry.path)
            } else {
                entry.path.clone()
            },
            work,
        }));
        let held = found
            .iter()
            .flat_map(|found| &found.work)
            .flat_map(Files::values);
        if held.map(|bytes| bytes.len() as u64).sum::<u64>() > MOST_BYTES {
            return Err(Fault::TooLarge("the zips in it unpack to too much".into()));
        }
    }
    found.sort_by(|a, b| a.place.cmp(&b.place));
    Ok(found)
}

/// A project's `src` and `assets`. If it is not whole, `root` is its `src`.
fn take(entries: &[Entry], root: &str, is_whole: bool, read: Reader) -> Result<Files, Fault> {
    let mut taken = Vec::new();
    for entry in entries {
        match entry.path.strip_prefix(root) {
            Some(path) if !is_whole && path.ends_with(".rs") => {
                taken.push((format!("src/{path}"), entry))
            }
            Some(path) if path.starts_with("src/") || path.starts_with("assets/") => {
                taken.push((path.to_owned(), entry));
            }
            _ => {}
        }
    }
    if size(taken.iter().map(|pair| pair.1)) > MOST_TAKEN {
        let why = format!(
            "its `src` and `assets` come to more than {} MiB",
            MOST_TAKEN / MIB
        );
        return Err(Fault::TooLarge(why));
    }
    let mut files = Files::new();
    for (path, entry) in taken {
        // On Windows, a colon names a drive or a hidden stream.
        if entry.is_link || path.contains([':', '\0']) {
            return Err(Fault::Unreadable(format!(
                "`{path}` is not an ordinary file"
            )));
        }
        step::add_file(&mut files, &path, read(entry)?);
    }
    Ok(files)
}

/// The one project in a learner's folder or zip.
pub fn read_one(path: &Path) -> anyhow::Result<Files> {
    anyhow::ensure!(path.exists(), "there is no folder {}", path.display());
    let mut found = read(path);
    anyhow::ensure!(
        found.len() == 1,
        "{} holds several projects; name one",
        path.display()
    );
    let work = found.remove(0).work;
    work.map_err(|fault| anyhow::anyhow!("{}: {}", path.display(), fault.reason()))
}

impl Fault {
    pub fn status(&self) -> &'static str {
        match self {
            Fault::BadZip(_) => "bad zip",
            Fault::TooLarge(_) => "too large",
            Fault::Unreadable(_) => "unreadable",
            Fault::NoCode => "no code",
        }
    }

    pub fn reason(&self) -> &str {
        match self {
            Fault::BadZip(why) | Fault::TooLarge(why) | Fault::Unreadable(why) => why,
            Fault::NoCode => "there is no src/main.rs in it",
        }
    }
}
