//! Atomic file writes, and [`Output`], which replaces only a file that the same flag wrote.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// No more of an old file than this is read, to see whose it is.
const MAX_BYTES_READ: u64 = 64 << 20;
const MAX_SYMLINKS: usize = 40;

/// A place that a flag may write to. Its errors are whole sentences that name the file.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    flag: String,
    is_ours: fn(&[u8]) -> bool,
}

impl Output {
    /// Checks that `flag` may write to `path`, and changes nothing. It may if nothing is there, or
    /// an empty file, or a device, or a file whose bytes pass `is_ours`. Call it before long work.
    pub fn claim(path: &Path, flag: &str, is_ours: fn(&[u8]) -> bool) -> io::Result<Output> {
        let output = Output {
            path: path.to_owned(),
            flag: flag.to_owned(),
            is_ours,
        };
        output.check_owner()?;
        if !is_device(path) {
            target(path)
                .and_then(|target| Draft::beside(&target))
                .map_err(|why| cannot_write(path, why))?;
        }
        Ok(output)
    }

    /// As it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Is it a terminal, a pipe or the like, which cannot take back what it has been given?
    pub fn is_device(&self) -> bool {
        is_device(&self.path)
    }

    /// Writes the whole file, unless someone else's has come there since it was claimed.
    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.begin(bytes).map(drop)
    }

    /// Like [`write`](Self::write), and returns the file, open at its end, for adding to.
    pub fn begin(&self, bytes: &[u8]) -> io::Result<File> {
        self.check_owner()?;
        replace(&self.path, bytes).map_err(|why| cannot_write(&self.path, why))
    }

    fn check_owner(&self) -> io::Result<()> {
        let path = &self.path;
        let flag = &self.flag;
        if is_device(path) {
            return Ok(());
        } else if path.is_dir() {
            let why = format!("{} is a folder; {flag} needs a file", path.display());
            return Err(io::Error::new(ErrorKind::IsADirectory, why));
        }
        let mut old = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_BYTES_READ).read_to_end(&mut old)) {
            Err(why) if why.kind() != ErrorKind::NotFound => Err(cannot_write(path, why)),
            _ if old.is_empty() || (self.is_ours)(&old) => Ok(()),
            _ => Err(io::Error::new(
                ErrorKind::AlreadyExists,
                format!(
                    "{} is there already, and is not a file that {flag} wrote, so it is left as \
                     it is. Give another name, or remove it first",
                    path.display()
                ),
            )),
        }
    }
}

/// Writes a file of our own, whatever is there: being killed, or a full disk, leaves the old bytes
/// or the new. The error names the file.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = replace(path, bytes).map(drop);
    written.map_err(|why| cannot_write(path, why))
}

fn cannot_write(path: &Path, why: io::Error) -> io::Error {
    let sentence = format!("cannot write {}: {why}", path.display());
    io::Error::new(why.kind(), sentence)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<File> {
    if is_device(path) {
        let mut device = File::options().append(true).open(path)?;
        device.write_all(bytes)?;
        return Ok(device);
    }
    let target = target(path)?;
    let (draft, mut file) = Draft::beside(&target)?;
    if let Ok(old) = fs::metadata(&target) {
        // Some drives have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(&draft.0, &target)?;
    Ok(file)
}

/// A terminal, a pipe or the like. A standard stream counts even when it leads to a file.
fn is_device(path: &Path) -> bool {
    let streams = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    let is = |names: &[&str]| {
        names
            .iter()
            .any(|name| path.as_os_str().eq_ignore_ascii_case(name))
    };
    cfg!(unix) && streams.iter().any(|stream| path.starts_with(stream))
        || cfg!(windows) && is(&["nul", "con"])
        || fs::metadata(path).is_ok_and(|about| !about.is_file() && !about.is_dir())
}

/// Where any symbolic links lead, which need not exist yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// A new file that is removed again unless it has been renamed.
struct Draft(PathBuf);

impl Draft {
    fn beside(target: &Path) -> io::Result<(Draft, File)> {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        if fs::metadata(target).is_ok_and(|old| old.permissions().readonly()) {
            let why = "it is read-only";
            return Err(io::Error::new(ErrorKind::PermissionDenied, why));
        }
        loop {
            let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
            let path = target.with_file_name(format!(".draft-{}-{number}", std::process::id()));
            match File::create_new(&path) {
                Err(why) if why.kind() == ErrorKind::AlreadyExists => {}
                Err(why) if why.kind() == ErrorKind::NotFound => {
                    return Err(io::Error::new(why.kind(), "its folder does not exist"));
                }
                made => return made.map(|file| (Draft(path), file)),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
