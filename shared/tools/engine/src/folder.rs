//! Reads and writes the files of a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use files::{files_except, files_under};

/// The contents of files, by their paths within a folder. The paths have `/` on every system.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The files that make up the program in a folder. Text has `\n` line ends.
pub fn read_program(dir: &Path) -> Result<Files> {
    ensure!(dir.is_dir(), "there is no folder {}", dir.display());
    let mut files = Files::new();
    for file in files_under(dir) {
        let path = dir.join(&file);
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        add_file(&mut files, &file, bytes);
    }
    Ok(files)
}

/// Like [`read_program`], for a folder that someone is working in. It leaves out the folders
/// named in `except`, and any file that has gone by the time that it is read.
pub fn read_except(dir: &Path, except: &[&str]) -> Files {
    let mut files = Files::new();
    for path in files_except(dir, except) {
        if let Ok(bytes) = fs::read(dir.join(&path)) {
            add_file(&mut files, &path, bytes);
        }
    }
    files
}

/// A learner's `src`, from their project's folder.
pub fn read_work(dir: &Path) -> Result<Files> {
    ensure!(dir.is_dir(), "there is no folder {}", dir.display());
    Ok(within("src", read_program(&dir.join("src"))?))
}

pub fn only_src(mut files: Files) -> Files {
    files.retain(|path, _| path.starts_with("src/"));
    files
}

/// Adds a file to a program, unless it is one that Cargo writes for itself.
pub fn add_file(files: &mut Files, path: &str, bytes: Vec<u8>) {
    if path != "Cargo.lock" && path != ".gitignore" {
        let cleaned = str::from_utf8(&bytes).map(|text| clean(text).into_bytes());
        files.insert(path.to_owned(), cleaned.unwrap_or(bytes));
    }
}

/// The same files, with `folder/` before each path.
pub fn within(folder: &str, files: Files) -> Files {
    let files = files.into_iter();
    let moved = files.map(|(path, bytes)| (format!("{folder}/{path}"), bytes));
    moved.collect()
}

/// Text without a byte-order mark or CRLF line ends.
pub fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// Writes a file, making its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_all(dir: &Path, files: &Files) -> Result<()> {
    for (path, bytes) in files {
        write(&dir.join(path), bytes)?;
    }
    Ok(())
}

/// Like [`write`], but atomic: the file is never seen half written.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(files::write_whole(path, bytes.as_ref())?)
}

/// Makes `dir` hold these files and no others. It writes only what differs, so that Cargo rebuilds
/// only that.
pub fn sync(dir: &Path, files: &Files) -> Result<()> {
    for path in files_under(dir) {
        if !files.contains_key(&path) {
            fs::remove_file(dir.join(path))?;
        }
    }
    for (path, bytes) in files {
        if fs::read(dir.join(path)).ok().as_ref() != Some(bytes) {
            write(&dir.join(path), bytes)?;
        }
    }
    Ok(())
}

/// Makes `to` a byte-for-byte copy of `from`, and nothing more. Every file gets a new date.
pub fn mirror(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to).with_context(|| format!("cannot empty {}", to.display()))?;
    }
    for file in files_under(from) {
        write(&to.join(&file), fs::read(from.join(&file))?)?;
    }
    Ok(())
}

/// The whole path of something that exists, as people write it.
pub fn full_path(path: &Path) -> Result<PathBuf> {
    // On Windows `canonicalize` gives a `\\?\` path, which editors and Cargo may refuse.
    let full = if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    };
    full.with_context(|| format!("there is no folder {}", path.display()))
}

/// Whether `path`, which need not exist yet, is `folder` or is somewhere inside it.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|part| part.canonicalize().ok());
    real.zip(folder.canonicalize().ok())
        .is_some_and(|(real, folder)| real.starts_with(folder))
}

/// The first of `name`, `name_2`, `name_3` and so on that does not exist in `dir`.
pub fn unused_path(dir: &Path, name: &str) -> PathBuf {
    let mut path = dir.join(name);
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = dir.join(format!("{name}_{number}"));
    }
    path
}
