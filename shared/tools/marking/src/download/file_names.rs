//! Working out which file of the program each handed-in file is, whatever it was called.

use std::collections::BTreeMap;

use engine::folder::Files;
use engine::step::short_path;

use super::Work;
use super::file_kind::{code_stem, is_rust, looks_like_rust};
use crate::likeness;

/// `board` and 2, from the `board-2`, `board(2)` or `board (2)` of a file that was sent again.
fn without_copy_number(stem: &str) -> (&str, u32) {
    let split = match stem.strip_suffix(')') {
        Some(start) => start.rsplit_once('('),
        None => stem.rsplit_once('-'),
    };
    let numbered = split.and_then(|(stem, number)| Some((stem.trim_end(), number.parse().ok()?)));
    numbered.unwrap_or((stem, 0))
}

/// The 2 in `board (2).rs` or `board(2) - Jane Doe.rs`. It is 0 for a file that is no copy.
pub fn copy_number(name: &str) -> u32 {
    let parts = code_stem(name).unwrap_or(name).split(" - ");
    let numbers = parts.map(|part| without_copy_number(part).1);
    numbers.max().unwrap_or(0)
}

pub fn is_a_module(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_lowercase() || c == '_')
}

/// `board` and `Jane Doe`, from `board - Jane Doe.rs` or `Jane Doe - board(1).rs`.
pub fn file_and_author(name: &str) -> (&str, Option<&str>) {
    let stem = without_copy_number(code_stem(name).unwrap_or(name)).0;
    let parts = stem.split_once(" - ");
    match parts.map(|(a, b)| (without_copy_number(a).0, b)) {
        Some((_, "Copy")) | None => (stem, None),
        Some((author, file)) if is_a_module(file) && !is_a_module(author) => (file, Some(author)),
        Some((file, author)) => (file, Some(author)),
    }
}

/// A file's claim to be one of the program's files. The best claim sorts last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Only its contents are like ours: `my answer.txt`.
    Likeness,
    /// `game (2).rs`.
    Copy(u32),
    /// `Game.rs` or `game.rs.txt`.
    Name,
    ExactName,
}

/// Gives each file directly in `src` the name that the compiler will look for, and notes it.
pub fn restore_names(work: &mut Work, known: &Files) {
    let mut claims: BTreeMap<String, Vec<(Claim, String)>> = BTreeMap::new();
    for path in work.files.keys() {
        if let Some((proper, claim)) = claim_of(path, &work.files, known) {
            let rivals = claims.entry(proper).or_default();
            rivals.push((claim, path.clone()));
        }
    }
    for (proper, mut rivals) in claims {
        rivals.sort();
        let (_, best) = rivals.pop().expect("a claim made the entry");
        let name = short_path(&proper);
        if best != proper {
            let code = work.files.remove(&best).unwrap_or_default();
            work.files.insert(proper.clone(), code);
            let note = format!("{} was taken as {name}", short_path(&best));
            work.renamed.push(note);
        }
        for (claim, spare) in rivals {
            // The program may include a file that has a name of its own.
            if claim != Claim::Likeness {
                work.files.remove(&spare);
            }
            let note = format!("{} was taken as a spare copy of {name}", short_path(&spare));
            work.renamed.push(note);
        }
    }
}

/// The path that a file should have, if it is one that the program needs.
fn claim_of(path: &str, files: &Files, known: &Files) -> Option<(String, Claim)> {
    let name = path.strip_prefix("src/")?;
    let code = &files[path];
    let is_code = is_rust(name) || (code_stem(name).is_some() && looks_like_rust(code));
    if name.contains('/') || !is_code {
        return None;
    }
    let mut module = file_and_author(name).0.to_owned();
    if !likeness::declares(files, &module) {
        module = module.to_lowercase();
    }
    let proper = format!("src/{module}.rs");
    let is_needed = ["main", "lib"].contains(&module.as_str())
        || known.contains_key(&proper)
        || likeness::declares(files, &module);
    if !is_needed {
        let like = likeness::file_like(code, known)?;
        return Some((like.to_owned(), Claim::Likeness));
    }
    let claim = match copy_number(name) {
        _ if proper == path => Claim::ExactName,
        0 => Claim::Name,
        number => Claim::Copy(number),
    };
    Some((proper, claim))
}
