//! A file in a folder or an archive, which is read only if it is wanted.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use course::assignment::project::BACKUPS;
use zip::ZipArchive;

pub const MIB: u64 = 1 << 20;
const MOST_FOLDERS_DEEP: usize = 40;
const IGNORED: [&str; 6] = [
    "target",
    "__MACOSX",
    "vendor",
    "node_modules",
    "Thumbs.db",
    BACKUPS,
];
/// The upper half of code page 437.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                     └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// Why a submission has nothing to mark.
#[derive(Clone, Debug)]
pub enum Fault {
    BadZip(String),
    TooLarge(String),
    Unreadable(String),
    NoCode,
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
            Fault::NoCode => "there is no Rust code in it",
        }
    }

    pub(super) fn damaged(why: impl std::fmt::Display) -> Fault {
        Fault::BadZip(format!("it cannot be unpacked: {why}"))
    }
}

/// The outer error is this computer's trouble, and the inner one is the submission's.
pub type Attempt<T> = Result<Result<T, Fault>>;

#[derive(Clone)]
pub struct Entry {
    /// With `/` between its parts. A folder's ends with one.
    pub path: String,
    pub size: u64,
    pub source: Source,
}

#[derive(Clone)]
pub enum Source {
    /// It is listed so that a student who hands in nothing else still gets a row.
    PassedOver,
    Disk(PathBuf),
    Unpacked(Arc<Temporary>),
    /// With the archive's own file, if that is a temporary one.
    Zip(Arc<(Mutex<ZipArchive<File>>, Source)>, usize),
    /// Wanting it is this fault.
    Refused(Fault),
    /// Its being there at all is this fault.
    Forbidden(Fault),
}

impl Entry {
    pub fn of_file(path: &Path) -> Result<Entry> {
        let name = path.file_name().unwrap_or_default();
        Ok(Entry {
            path: decode_name(name.as_encoded_bytes()),
            size: fs::metadata(path)?.len(),
            source: Source::Disk(path.to_owned()),
        })
    }

    pub fn folder(path: &str) -> Entry {
        Entry {
            path: format!("{}/", path.trim_end_matches('/')),
            size: 0,
            source: Source::PassedOver,
        }
    }

    pub fn at(&self, path: impl Into<String>) -> Entry {
        let path = path.into();
        Entry {
            path,
            ..self.clone()
        }
    }

    /// The last part of its path, which is empty for a folder.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk(path) => Some(path),
            Source::Unpacked(file) => Some(&file.0),
            _ => None,
        }
    }

    pub fn copy_to(&self, out: &mut dyn Write) -> Attempt<()> {
        let unreadable = |why| Fault::Unreadable(format!("cannot read `{}`: {why}", self.path));
        match (&self.source, self.on_disk()) {
            (Source::Refused(fault) | Source::Forbidden(fault), _) => Ok(Err(fault.clone())),
            (Source::Zip(zip, index), _) => {
                let mut zip = zip.0.lock().expect("no panic while held");
                // A zip can understate a size, so one byte more is asked for.
                let copied = match zip.by_index(*index) {
                    Ok(file) => copy(&mut file.take(self.size.saturating_add(1)), out)?,
                    Err(why) => return Ok(Err(Fault::damaged(why))),
                };
                let claim = || format!("`{}` is not the size that it claims", self.path);
                Ok(match copied {
                    Ok(size) if size == self.size => Ok(()),
                    Ok(_) => Err(Fault::damaged(claim())),
                    Err(why) => Err(Fault::damaged(why)),
                })
            }
            (_, Some(path)) => Ok(match File::open(path) {
                Ok(mut file) => copy(&mut file, out)?.map(drop).map_err(unreadable),
                Err(why) => Err(unreadable(why)),
            }),
            _ => Ok(Ok(())),
        }
    }
}

/// Like [`io::copy`], but it keeps a failure to write apart from a failure to read.
pub fn copy(from: &mut dyn Read, to: &mut dyn Write) -> Result<io::Result<u64>> {
    let (mut buffer, mut size) = (vec![0; 1 << 16], 0);
    loop {
        match from.read(&mut buffer) {
            Ok(0) => return Ok(Ok(size)),
            Ok(count) => {
                to.write_all(&buffer[..count]).with_context(no_room)?;
                size += count as u64;
            }
            Err(why) => return Ok(Err(why)),
        }
    }
}

fn no_room() -> String {
    format!("cannot unpack into {}", std::env::temp_dir().display())
}

/// A file that goes when this is dropped. Its name is ours, so no name in an archive is ever used.
pub struct Temporary(PathBuf);

impl Temporary {
    pub fn create() -> Result<(Source, File)> {
        static FILES: AtomicUsize = AtomicUsize::new(0);
        loop {
            let number = FILES.fetch_add(1, Ordering::Relaxed);
            let name = format!("grid-games-{}-{number}", std::process::id());
            let path = std::env::temp_dir().join(name);
            match File::create_new(&path) {
                Err(why) if why.kind() == io::ErrorKind::AlreadyExists => {}
                made => {
                    let file = made.with_context(no_room)?;
                    return Ok((Source::Unpacked(Arc::new(Temporary(path))), file));
                }
            }
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

pub fn is_ignored(name: &str) -> bool {
    name.starts_with('.') || IGNORED.contains(&name)
}

/// A zip's names are UTF-8, whether or not it says so, or else code page 437. Some programs keep
/// those bytes as they unpack.
pub fn decode_name(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte.checked_sub(128) {
        Some(place) => CP437.chars().nth(place.into()).unwrap_or('?'),
        None => char::from(*byte),
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(letter).collect(), str::to_owned)
}

pub fn list_folder(dir: &Path, not_work: &[&Path]) -> io::Result<Vec<Entry>> {
    let not_work: Vec<PathBuf> = not_work.iter().flat_map(fs::canonicalize).collect();
    let mut entries = Vec::new();
    list_within(&dir.canonicalize()?, "", &not_work, &mut entries)?;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}

fn list_within(dir: &Path, prefix: &str, skip: &[PathBuf], all: &mut Vec<Entry>) -> io::Result<()> {
    for found in fs::read_dir(dir)? {
        let found = found?;
        let name = decode_name(found.file_name().as_encoded_bytes());
        if is_ignored(&name) || skip.contains(&found.path()) {
            continue;
        }
        // Only the teacher's own links, at the top, are followed.
        let about = match prefix {
            "" => fs::metadata(found.path()).or_else(|_| found.metadata())?,
            _ => found.metadata()?,
        };
        let mut entry = Entry {
            path: format!("{prefix}{name}"),
            size: about.len(),
            source: Source::Disk(found.path()),
        };
        if about.is_dir() {
            entry = Entry::folder(&entry.path);
            if prefix.matches('/').count() > MOST_FOLDERS_DEEP {
                continue;
            } else if let Err(why) = list_within(&found.path(), &entry.path, skip, all) {
                let why = format!("cannot read `{}`: {why}", entry.path);
                entry.source = Source::Forbidden(Fault::Unreadable(why));
            }
        } else if !about.is_file() {
            let why = format!("`{}` is not an ordinary file", entry.path);
            entry.source = Source::Refused(Fault::Unreadable(why));
        }
        all.push(entry);
    }
    Ok(())
}

#[test]
fn the_code_page_is_whole() {
    assert_eq!(CP437.chars().count(), 128);
    assert_eq!(decode_name(b"Zo\x89 Zo\x82 \xe1"), "Zoë Zoé ß");
}
