//! File names that hold a hash of the contents, so that no browser's cache can give an old version.

use std::path::Path;

use anyhow::{Context, Result};
use engine::folder;
use engine::hash::fnv1a;

const HASH_DIGITS: usize = 16;

/// `game.wasm` becomes `game.0123456789abcdef.wasm`.
pub fn name(plain: &str, contents: &[u8]) -> String {
    let (stem, extension) = plain.rsplit_once('.').unwrap_or((plain, ""));
    let hash = fnv1a(contents.iter().copied());
    format!("{stem}.{hash:0HASH_DIGITS$x}.{extension}")
}

fn without_hash(name: &str) -> String {
    let is_hash = |part: &&str| part.len() == HASH_DIGITS && u64::from_str_radix(part, 16).is_ok();
    let parts: Vec<&str> = name.split('.').filter(|part| !is_hash(part)).collect();
    parts.join(".")
}

/// Deletes every other version of these files from a folder.
pub fn delete_old_versions(dir: &Path, current: &[&String]) -> Result<()> {
    let plain: Vec<String> = current.iter().map(|name| without_hash(name)).collect();
    for name in folder::files_under(dir) {
        if plain.contains(&without_hash(&name)) && !current.contains(&&name) {
            let path = dir.join(name);
            std::fs::remove_file(&path)
                .with_context(|| format!("cannot delete {}", path.display()))?;
        }
    }
    Ok(())
}
