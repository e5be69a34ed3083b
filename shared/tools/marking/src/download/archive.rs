//! Listing a zip or a tar file.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::Fault;
use super::entry::{self, Entry, MIB, Source, TempFile};
use super::file_kind::{UNREADABLE, archive_stem, may_be_wanted};

/// The most that one student's archive may be, packed. A `target` folder is often half of that.
const MAX_PACKED_BYTES: u64 = 2048 * MIB;

/// What an archive holds. Its kind is told from its first bytes, since people rename them. A tar
/// file cannot be read in part, so what may be wanted of it is unpacked now, up to `max_bytes`.
///
/// The error is a [`Fault`] if the archive is to blame.
pub fn open(archive: &Entry, max_bytes: u64) -> Result<Vec<Entry>> {
    let name = archive.name();
    let Some(path) = archive.on_disk() else {
        if archive.size > MAX_PACKED_BYTES {
            let why = format!(
                "`{name}` is more than {} MiB, packed",
                MAX_PACKED_BYTES / MIB
            );
            bail!(Fault::TooLarge(why));
        }
        let (source, mut file) = TempFile::create()?;
        archive.copy_to(&mut file)?;
        let copy = Entry {
            source,
            ..archive.clone()
        };
        return open(&copy, max_bytes);
    };
    let unreadable = |why| Fault::Unreadable(format!("cannot read it: {why}"));
    let mut file = File::open(path).map_err(unreadable)?;
    let mut magic = Vec::new();
    (&file)
        .take(262)
        .read_to_end(&mut magic)
        .map_err(unreadable)?;
    file.rewind().map_err(unreadable)?;

    let extension = name[archive_stem(name).unwrap_or(name).len()..].to_lowercase();
    let kind = match magic.as_slice() {
        [0x1f, 0x8b, ..] => return list_tar(MultiGzDecoder::new(BufReader::new(file)), max_bytes),
        _ if magic.get(257..) == Some(b"ustar") => {
            return list_tar(BufReader::new(file), max_bytes);
        }
        [b'7', b'z', ..] => ".7z",
        [b'R', b'a', b'r', b'!', ..] => ".rar",
        [b'P', b'K', ..] => return list_zip(file, &archive.source),
        _ if UNREADABLE.contains(&extension.as_str()) => &extension,
        _ => return list_zip(file, &archive.source),
    };
    bail!(Fault::Unreadable(format!(
        "`{name}` is a {kind} archive, which cannot be read. \
         Unpack it, or submit a .zip or a .tar.gz"
    )))
}

/// The path for a name in an archive, if it is a file that may be wanted. For a folder, an ignored
/// file or a name that leads outside the archive, this adds a placeholder to `entries` instead.
fn file_path(name: &[u8], is_folder: bool, entries: &mut Vec<Entry>) -> Option<String> {
    // Some Windows tools write `\`.
    let name = entry::decode_name(name).replace('\\', "/");
    let parts = name.split('/').filter(|part| !["", "."].contains(part));
    let parts: Vec<&str> = parts.collect();
    let kept = parts.iter().take_while(|part| !entry::is_ignored(part));
    let path = kept.copied().collect::<Vec<_>>().join("/");
    let is_absolute = name.starts_with('/') || name.get(1..3) == Some(":/");
    if parts.contains(&"..") || (is_absolute && !parts.is_empty()) {
        let fault = Fault::BadZip(format!("`{name}` leads outside the zip"));
        entries.push(Entry {
            source: Source::Forbidden(fault),
            ..Entry::folder(if path.is_empty() { "outside" } else { &path })
        });
    } else if !is_folder && !name.ends_with('/') && path == parts.join("/") {
        return Some(path);
    } else if !path.is_empty() {
        let folder = Entry::folder(&path);
        if entries.last().is_none_or(|last| last.path != folder.path) {
            entries.push(folder);
        }
    }
    None
}

fn link(path: &str) -> Source {
    Source::Refused(Fault::BadZip(format!("`{path}` is a link, and not a file")))
}

fn list_zip(file: File, on_disk: &Source) -> Result<Vec<Entry>> {
    let zip = ZipArchive::new(file).map_err(Fault::damaged)?;
    let shared = Arc::new((Mutex::new(zip), on_disk.clone()));
    let mut zip = shared.0.lock().expect("no panic while held");
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(Fault::damaged)?;
        if let Some(path) = file_path(file.name_raw(), false, &mut entries) {
            let source = if file.is_symlink() {
                link(&path)
            } else {
                Source::Zip(shared.clone(), index)
            };
            let size = file.size();
            entries.push(Entry { path, size, source });
        }
    }
    Ok(entries)
}

fn list_tar(stream: impl Read, max_bytes: u64) -> Result<Vec<Entry>> {
    let mut tar = tar::Archive::new(stream);
    let mut entries = Vec::new();
    let mut unpacked = 0_u64;
    for file in tar.entries().map_err(Fault::damaged)? {
        let mut file = file.map_err(Fault::damaged)?;
        let kind = file.header().entry_type();
        let size = file.size();
        if kind.is_pax_global_extensions() {
            continue;
        }
        let Some(path) = file_path(&file.path_bytes(), kind.is_dir(), &mut entries) else {
            continue;
        };
        let source = if !kind.is_file() {
            link(&path)
        } else if !may_be_wanted(&path) {
            Source::Skipped
        } else if size > MAX_PACKED_BYTES || unpacked.saturating_add(size) > max_bytes {
            let why = format!("`{path}` is too large to unpack");
            Source::Refused(Fault::TooLarge(why))
        } else {
            unpacked += size;
            let (source, mut copy) = TempFile::create()?;
            if entry::copy(&mut file, &mut copy, Fault::damaged)? != size {
                bail!(Fault::damaged("it ends too soon"));
            }
            source
        };
        entries.push(Entry { path, size, source });
    }
    Ok(entries)
}
