//! The learner's files, as the page may see and change them: text, inside `src` and `assets`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::folder;
use engine::project::backups::Backups;

use super::messages::SaveReply;

const FOLDERS: [&str; 2] = ["src", "assets"];
const EXTENSIONS: [&str; 8] = ["rs", "txt", "json", "md", "svg", "sok", "xsb", "slc"];
const MAX_FILE_BYTES: u64 = 1 << 20;
const MAIN: &str = "src/main.rs";
/// Among the backups. It has the last file that was deleted at each path.
const DELETED: &str = "deleted";
/// Among the backups, with a number after it. Each has a version of one file that was replaced.
const REPLACED: &str = "replaced";

/// Each file's text, by its path in the project. An exercise has `only` its own file.
pub fn read_all(project: &Path, only: Option<&str>) -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for folder in FOLDERS {
        for name in folder::files_under(&project.join(folder)) {
            let path = format!("{folder}/{name}");
            if only.is_none_or(|only| only == path)
                && let Some(text) = resolve(project, &path).ok().and_then(|file| read(&file))
            {
                texts.insert(path, text);
            }
        }
    }
    texts
}

/// A hash of a text, so that a save can say which it is a change to.
pub fn version(text: &str) -> String {
    let mut hash = DefaultHasher::new();
    text.hash(&mut hash);
    format!("{:016x}", hash.finish())
}

/// `base` is the version that the page last had from us. It has none for a new file.
pub fn save(project: &Path, path: &str, text: &str, base: Option<&str>) -> Result<SaveReply> {
    check_text(path, text)?;
    let file = resolve(project, path)?;
    if file.exists() {
        let now = read(&file).with_context(|| format!("{path} is not text of at most 1 MiB"))?;
        let version = version(&now);
        if now != text && Some(version.as_str()) != base {
            return Ok(SaveReply::Clash { version, text: now });
        }
    }
    // A file keeps the line ends that its other editor gave it.
    let has_crlf = std::fs::read(&file).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
    let line_end = if has_crlf { "\r\n" } else { "\n" };
    write(&file, &text.replace('\n', line_end))?;
    Ok(SaveReply::Version(version(text)))
}

/// Writes a version of a file to a new backup, and returns its place.
pub fn keep(backups: &Backups, path: &str, text: &str) -> Result<PathBuf> {
    check_text(path, text)?;
    let file = resolve(&folder::unused_path(&backups.root, REPLACED), path)?;
    write(&file, text)?;
    Ok(file)
}

pub fn rename(project: &Path, from: &str, to: &str) -> Result<()> {
    ensure!(from != MAIN, "a game needs its {MAIN}");
    move_file(&resolve(project, from)?, project, to)
}

/// Moves a file to the backups.
pub fn delete(backups: &Backups, path: &str) -> Result<()> {
    ensure!(path != MAIN, "a game needs its {MAIN}");
    let file = resolve(&backups.dir, path)?;
    ensure!(file.is_file(), "there is no {path}");
    let deleted = backups.root.join(DELETED);
    let earlier = resolve(&deleted, path)?;
    if earlier.exists() {
        let backup = folder::unused_path(&backups.root, REPLACED);
        move_file(&earlier, &backup, path)?;
    }
    move_file(&file, &deleted, path)
}

/// The paths of the files that were deleted, and that no other file has taken.
pub fn deleted(backups: &Backups) -> Vec<String> {
    let mut paths = folder::files_under(&backups.root.join(DELETED));
    paths.retain(|path| !backups.dir.join(path).exists());
    paths
}

pub fn restore(backups: &Backups, path: &str) -> Result<()> {
    let file = resolve(&backups.root.join(DELETED), path)?;
    move_file(&file, &backups.dir, path)
}

/// It never replaces another file.
fn move_file(file: &Path, root: &Path, path: &str) -> Result<()> {
    let target = resolve(root, path)?;
    ensure!(file.is_file(), "there is no such file");
    ensure!(!target.exists(), "there is a {path} already");
    target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(std::fs::rename(file, target)?)
}

fn check_text(path: &str, text: &str) -> Result<()> {
    ensure!(
        text.len() as u64 <= MAX_FILE_BYTES && !text.contains('\0'),
        "{path} must be text, and at most 1 MiB"
    );
    Ok(())
}

fn read(file: &Path) -> Option<String> {
    let metadata = file.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        return None;
    }
    files::decode_text(&std::fs::read(file).ok()?)
}

fn write(file: &Path, text: &str) -> Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(files::write_whole(file, text.as_bytes())?)
}

/// Where a path from the page leads, if that is somewhere that the page may go.
fn resolve(project: &Path, path: &str) -> Result<PathBuf> {
    let parts: Vec<&str> = path.split('/').collect();
    let is_allowed = |c: char| c.is_alphanumeric() || "_-. ".contains(c);
    let is_plain =
        |part: &&str| !part.is_empty() && !part.starts_with('.') && part.chars().all(is_allowed);
    ensure!(
        parts.len() > 1 && FOLDERS.contains(&parts[0]) && parts.iter().all(is_plain),
        "`{path}` is not a plain name inside src or assets"
    );
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ensure!(
        EXTENSIONS.contains(&extension),
        "`{path}` should end in .{}",
        EXTENSIONS.join(", .")
    );
    let mut file = project.to_owned();
    for part in parts {
        file.push(part);
        ensure!(
            !file.is_symlink(),
            "`{path}` goes through a link, which could lead out of the project"
        );
    }
    Ok(file)
}
