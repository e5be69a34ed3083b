//! The learner's files, as the page may see and change them: text, inside `src` and `assets`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use course::repo;

const FOLDERS: [&str; 2] = ["src", "assets"];
const KINDS: [&str; 8] = ["rs", "txt", "json", "md", "svg", "sok", "xsb", "slc"];
const LARGEST: u64 = 1 << 20;

pub enum Saved {
    /// With the file's new version.
    InPlace(String),
    /// The file had changed meanwhile, and is left alone. This is the path of the page's text.
    Beside(String),
}

/// Each file's text, by its path in the project.
pub fn read_all(project: &Path) -> BTreeMap<String, String> {
    let paths = FOLDERS.iter().flat_map(|folder| {
        repo::files_under(&project.join(folder))
            .into_iter()
            .map(move |file| format!("{folder}/{file}"))
    });
    paths
        .filter_map(|path| Some((path.clone(), read(&place(project, &path).ok()?)?)))
        .collect()
}

/// Names a text, so that a save can say which it is a change to.
pub fn version(text: &str) -> String {
    let mut hash = DefaultHasher::new();
    text.hash(&mut hash);
    format!("{:016x}", hash.finish())
}

/// `base` is the version that the page last had from us. It has none for a new file.
pub fn save(project: &Path, path: &str, text: &str, base: Option<&str>) -> Result<Saved> {
    ensure!(
        text.len() as u64 <= LARGEST && !text.contains('\0'),
        "{path} must be text, and at most 1 MiB"
    );
    let file = place(project, path)?;
    let is_as_known = |now: String| now == text || Some(version(&now).as_str()) == base;
    if !file.exists() || read(&file).is_some_and(is_as_known) {
        // A file keeps the line ends that its other editor gave it.
        let has_crlf =
            std::fs::read(&file).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n"));
        write(
            &file,
            &if has_crlf {
                text.replace('\n', "\r\n")
            } else {
                text.to_owned()
            },
        )?;
        return Ok(Saved::InPlace(version(text)));
    }
    let (stem, kind) = path.rsplit_once('.').expect("`place` saw its kind");
    for copy in 1.. {
        let other = format!("{stem}.conflict-{copy}.{kind}");
        let file = place(project, &other)?;
        if !file.exists() || read(&file).as_deref() == Some(text) {
            return write(&file, text).map(|()| Saved::Beside(other));
        }
    }
    unreachable!("the numbers never end")
}

fn read(file: &Path) -> Option<String> {
    file.metadata()
        .ok()
        .filter(|about| about.is_file() && about.len() <= LARGEST)?;
    files::decode_text(&std::fs::read(file).ok()?)
}

fn write(file: &Path, text: &str) -> Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(files::write_whole(file, text.as_bytes())?)
}

/// Where a path from the page leads, if that is somewhere that the page may go.
fn place(project: &Path, path: &str) -> Result<PathBuf> {
    let parts = Vec::from_iter(path.split('/'));
    let is_plain = |part: &&str| {
        !part.is_empty()
            && !part.starts_with('.')
            && part
                .chars()
                .all(|c| c.is_alphanumeric() || "_-. ".contains(c))
    };
    ensure!(
        parts.len() > 1 && FOLDERS.contains(&parts[0]) && parts.iter().all(is_plain),
        "`{path}` is not a plain name inside src or assets"
    );
    let kind = path
        .rsplit_once('.')
        .map(|(_, kind)| kind)
        .filter(|kind| KINDS.contains(kind));
    kind.with_context(|| format!("`{path}` should end in .{}", KINDS.join(", .")))?;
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
