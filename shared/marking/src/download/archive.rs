//! Listing a zip or a tar file.

use std::fs::File;
use std::io::{BufReader, Read};
use std::sync::{Arc, Mutex};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::entry::{self, Attempt, Entry, Fault, MIB, Source, Temporary};
use super::file_kind::{UNREADABLE, archive_stem, may_be_wanted};

/// The most that one student's archive may be, packed. A `target` folder is often half of that.
const MOST_PACKED: u64 = 2048 * MIB;

/// What an archive holds. Its kind is told from its first bytes, since people rename them. A tar
/// file cannot be read in part, so what may be wanted of it is unpacked now, up to `most` bytes.
pub fn open(archive: &Entry, most: u64) -> Attempt<Vec<Entry>> {
    let Some(path) = archive.on_disk() else {
        if archive.size > MOST_PACKED {
            let (name, limit) = (archive.name(), MOST_PACKED / MIB);
            let why = format!("`{name}` is more than {limit} MiB, packed");
            return Ok(Err(Fault::TooLarge(why)));
        }
        let (source, mut file) = Temporary::create()?;
        let copy = Entry {
            source,
            ..archive.clone()
        };
        return match archive.copy_to(&mut file)? {
            Ok(()) => open(&copy, most),
            Err(fault) => Ok(Err(fault)),
        };
    };
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(262).read_to_end(&mut start));
    let file = match read.and_then(|_| File::open(path)) {
        Ok(file) => file,
        Err(why) => return Ok(Err(Fault::Unreadable(format!("cannot read it: {why}")))),
    };
    let name = archive.name();
    let ending = name[archive_stem(name).unwrap_or(name).len()..].to_lowercase();
    let kind = match start.as_slice() {
        [0x1f, 0x8b, ..] => return tar(MultiGzDecoder::new(BufReader::new(file)), most),
        _ if start.get(257..) == Some(b"ustar") => return tar(BufReader::new(file), most),
        [b'7', b'z', ..] => ".7z",
        [b'R', b'a', b'r', b'!', ..] => ".rar",
        [b'P', b'K', ..] => return Ok(zip(file, &archive.source)),
        _ if UNREADABLE.contains(&ending.as_str()) => &ending,
        _ => return Ok(zip(file, &archive.source)),
    };
    Ok(Err(Fault::Unreadable(format!(
        "`{name}` is a {kind} archive, which cannot be read. Unpack it, or hand in a .zip or a .tar.gz"
    ))))
}

/// Lists a name from an archive. It returns the path if that is a file which may be wanted.
fn admit(name: &[u8], is_folder: bool, entries: &mut Vec<Entry>) -> Option<String> {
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

fn zip(file: File, on_disk: &Source) -> Result<Vec<Entry>, Fault> {
    let zip = ZipArchive::new(file).map_err(Fault::damaged)?;
    let shared = Arc::new((Mutex::new(zip), on_disk.clone()));
    let mut zip = shared.0.lock().expect("no panic while held");
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index).map_err(Fault::damaged)?;
        if let Some(path) = admit(file.name_raw(), false, &mut entries) {
            let source = match file.is_symlink() {
                true => link(&path),
                false => Source::Zip(shared.clone(), index),
            };
            let size = file.size();
            entries.push(Entry { path, size, source });
        }
    }
    Ok(entries)
}

fn tar(stream: impl Read, most: u64) -> Attempt<Vec<Entry>> {
    let mut tar = tar::Archive::new(stream);
    let (mut entries, mut unpacked) = (Vec::new(), 0_u64);
    let files = match tar.entries() {
        Ok(files) => files,
        Err(why) => return Ok(Err(Fault::damaged(why))),
    };
    for file in files {
        let mut file = match file {
            Ok(file) => file,
            Err(why) => return Ok(Err(Fault::damaged(why))),
        };
        let (kind, size) = (file.header().entry_type(), file.size());
        if kind.is_pax_global_extensions() {
            continue;
        }
        let Some(path) = admit(&file.path_bytes(), kind.is_dir(), &mut entries) else {
            continue;
        };
        let source = if !kind.is_file() {
            link(&path)
        } else if !may_be_wanted(&path) {
            Source::PassedOver
        } else if size > MOST_PACKED || unpacked.saturating_add(size) > most {
            let why = format!("`{path}` is too large to unpack");
            Source::Refused(Fault::TooLarge(why))
        } else {
            unpacked += size;
            let (source, mut copy) = Temporary::create()?;
            match entry::copy(&mut file, &mut copy)? {
                Ok(copied) if copied == size => source,
                Ok(_) => return Ok(Err(Fault::damaged("it ends too soon"))),
                Err(why) => return Ok(Err(Fault::damaged(why))),
            }
        };
        entries.push(Entry { path, size, source });
    }
    Ok(Ok(entries))
}
