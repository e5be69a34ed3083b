//! A file in a folder or an archive, which is read only if it is wanted.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use engine::project::BACKUPS;
use zip::ZipArchive;

use super::Fault;
use super::file_kind::{code_stem, is_rust, looks_like_rust};

pub const MIB: u64 = 1 << 20;
const MAX_FOLDER_DEPTH: usize = 40;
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
    Skipped,
    Disk(PathBuf),
    Unpacked(Arc<TempFile>),
    /// With the archive's own file, if that is a temporary one.
    Zip(Arc<(Mutex<ZipArchive<File>>, Source)>, usize),
    /// Reading it fails with this fault.
    Refused(Fault),
    /// The whole submission fails with this fault, even if the file is never read.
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
            source: Source::Skipped,
        }
    }

    pub fn with_path(&self, path: impl Into<String>) -> Entry {
        Entry {
            path: path.into(),
            ..self.clone()
        }
    }

    /// The last part of its path, which is empty for a folder.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// Whether it holds Rust. A `.txt` file is read to find out.
    pub fn is_rust(&self) -> bool {
        let mut text = Vec::new();
        is_rust(self.name())
            || (code_stem(self.name()).is_some()
                && self.size <= MIB
                && self.copy_to(&mut text).is_ok()
                && looks_like_rust(&text))
    }

    pub fn on_disk(&self) -> Option<&Path> {
        match &self.source {
            Source::Disk(path) => Some(path),
            Source::Unpacked(file) => Some(&file.0),
            _ => None,
        }
    }

    /// The error is a [`Fault`] if the entry cannot be read.
    pub fn copy_to(&self, out: &mut dyn Write) -> Result<()> {
        if let Source::Refused(fault) | Source::Forbidden(fault) = &self.source {
            bail!(fault.clone());
        } else if let Source::Zip(zip, index) = &self.source {
            let mut zip = zip.0.lock().expect("no panic while held");
            let file = zip.by_index(*index).map_err(Fault::damaged)?;
            // A zip can understate a size, so one byte more is asked for.
            let mut file = file.take(self.size.saturating_add(1));
            if copy(&mut file, out, Fault::damaged)? != self.size {
                let why = format!("`{}` is not the size that it claims", self.path);
                bail!(Fault::damaged(why));
            }
        } else if let Some(path) = self.on_disk() {
            let unreadable = |why| Fault::Unreadable(format!("cannot read `{}`: {why}", self.path));
            let mut file = File::open(path).map_err(unreadable)?;
            copy(&mut file, out, unreadable)?;
        }
        Ok(())
    }
}

/// Like [`io::copy`], but a failure to read becomes a [`Fault`], and a failure to write does not.
pub fn copy(
    from: &mut dyn Read,
    to: &mut dyn Write,
    read_fault: impl Fn(io::Error) -> Fault,
) -> Result<u64> {
    let mut buffer = vec![0; 1 << 16];
    let mut size = 0;
    loop {
        let count = from.read(&mut buffer).map_err(&read_fault)?;
        if count == 0 {
            return Ok(size);
        }
        to.write_all(&buffer[..count]).with_context(no_room)?;
        size += count as u64;
    }
}

fn no_room() -> String {
    format!("cannot unpack into {}", std::env::temp_dir().display())
}

/// A file that is deleted on drop. Its name is ours, so no name in an archive is ever used.
pub struct TempFile(PathBuf);

impl TempFile {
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
                    return Ok((Source::Unpacked(Arc::new(TempFile(path))), file));
                }
            }
        }
    }
}

impl Drop for TempFile {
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

pub fn list_folder(dir: &Path, excluded: &[&Path]) -> io::Result<Vec<Entry>> {
    let excluded: Vec<PathBuf> = excluded.iter().flat_map(fs::canonicalize).collect();
    let mut entries = Vec::new();
    list_within(&dir.canonicalize()?, "", &excluded, &mut entries)?;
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
            if prefix.matches('/').count() > MAX_FOLDER_DEPTH {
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
