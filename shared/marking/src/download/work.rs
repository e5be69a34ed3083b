//! Finding the projects among one student's files, and reading their code.

use std::collections::BTreeMap;

use anyhow::Result;
use checker::check::MARKER;
use course::step::{self, Files};

use super::archive;
use super::entry::{Attempt, Entry, Fault, MIB, Source};
use super::file_kind::{archive_stem, is_rust, rust_stem};
use crate::likeness;

/// The most `src` and `assets` that one student may have.
const MOST_TAKEN: u64 = 32 * MIB;
const MOST_FILES: usize = 20_000;
/// The most that is kept from one student's tar file, archives inside it included.
pub const MOST_UNPACKED: u64 = 256 * MIB;
const MOST_ARCHIVES_DEEP: usize = 3;
const MOST_PROJECTS: usize = 500;

pub struct Found {
    /// Where it is within the submission, if that holds more than one project.
    pub place: String,
    pub work: Result<Work, Fault>,
}

#[derive(Clone, Default)]
pub struct Work {
    /// `src/…` and `assets/…`.
    pub files: Files,
    /// The step that the project says it is on.
    pub step: Option<String>,
    /// Each file that was taken for one of another name.
    pub renamed: Vec<String>,
}

impl From<Files> for Work {
    fn from(files: Files) -> Work {
        Work {
            files,
            ..Work::default()
        }
    }
}

/// `board` and 2, from the `board-2`, `board(2)` or `board (2)` of a file that was sent again.
fn without_copy_number(stem: &str) -> (&str, u32) {
    let split = match stem.strip_suffix(')') {
        Some(start) => start.rsplit_once('('),
        None => stem.rsplit_once('-'),
    };
    let numbered = split.and_then(|(stem, number)| Some((stem.trim_end(), number.parse().ok()?)));
    numbered.unwrap_or((stem, 0))
}

/// `board` and `Jane Doe`, from `board - Jane Doe.rs` or `Jane Doe - board(1).rs`.
pub fn file_and_author(name: &str) -> (&str, Option<&str>) {
    let stem = without_copy_number(rust_stem(name).unwrap_or(name)).0;
    let is_a_module = |part: &str| part.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let parts = stem.split_once(" - ");
    match parts.map(|(a, b)| (without_copy_number(a).0, b)) {
        Some((_, "Copy")) | None => (stem, None),
        Some((author, file)) if is_a_module(file) && !is_a_module(author) => (file, Some(author)),
        Some((file, author)) => (file, Some(author)),
    }
}

pub fn find(entries: &[Entry], known: &Files) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    search(entries, "", 0, known, &mut found)?;
    found.sort_by(|a, b| a.place.cmp(&b.place));
    if found.is_empty() {
        let (place, work) = (String::new(), Err(Fault::NoCode));
        found.push(Found { place, work });
    }
    if let [only] = found.as_mut_slice() {
        only.place.clear();
    }
    Ok(found)
}

/// Adds the projects among some files, and in any archives beside them.
fn search(
    entries: &[Entry],
    within: &str,
    depth: usize,
    known: &Files,
    found: &mut Vec<Found>,
) -> Result<()> {
    let place = |path: &str| format!("{within}/{path}").trim_matches('/').to_owned();
    for entry in entries {
        if let Source::Forbidden(fault) = &entry.source {
            let (place, work) = (place(""), Err(fault.clone()));
            found.push(Found { place, work });
            return Ok(());
        }
    }
    let roots = roots(entries, known);
    for root in &roots {
        let held = found.iter().flat_map(|found| &found.work);
        let held: usize = held
            .flat_map(|work| work.files.values())
            .map(Vec::len)
            .sum();
        let work = match held as u64 > MOST_UNPACKED || found.len() > MOST_PROJECTS {
            true => Err(Fault::TooLarge("it holds too many projects".into())),
            false => take(entries, root, known)?,
        };
        let place = match roots.len() {
            1 if !within.is_empty() => place(""),
            _ => place(root.path),
        };
        found.push(Found { place, work });
    }
    for entry in entries {
        let is_a_projects = |root: &Root| root.has_main && entry.path.starts_with(root.path);
        if archive_stem(entry.name()).is_none() || roots.iter().any(is_a_projects) {
            continue;
        }
        let inner = match depth < MOST_ARCHIVES_DEEP && found.len() <= MOST_PROJECTS {
            true => archive::open(entry, MOST_UNPACKED)?,
            false => Err(Fault::TooLarge("it has too many archives inside it".into())),
        };
        let place = place(&entry.path);
        match inner {
            Ok(inner) => search(&inner, &place, depth + 1, known, found)?,
            Err(fault) => found.push(Found {
                place,
                work: Err(fault),
            }),
        }
    }
    Ok(())
}

/// A folder that holds one project, or the changed files of one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Root<'a> {
    /// The surest kinds are the lowest.
    doubt: u8,
    path: &'a str,
    has_main: bool,
    /// If not, it is itself the project's `src`.
    has_src: bool,
}

fn roots<'a>(entries: &'a [Entry], known: &Files) -> Vec<Root<'a>> {
    let mut roots = Vec::new();
    for entry in entries.iter().filter(|entry| is_rust(entry.name())) {
        let folder = &entry.path[..entry.path.len() - entry.name().len()];
        let has_src = format!("/{folder}").to_lowercase().ends_with("/src/");
        let module = file_and_author(entry.name()).0.to_lowercase();
        let has_main = module == "main";
        let doubt = match known.contains_key(&format!("src/{module}.rs")) {
            _ if has_main => u8::from(!has_src),
            true => 2 + u8::from(!has_src),
            false => 4,
        };
        roots.push(Root {
            doubt,
            path: &folder[..folder.len() - if has_src { "src/".len() } else { 0 }],
            has_main,
            has_src,
        });
    }
    roots.sort();
    let mut apart: Vec<Root> = Vec::new();
    for root in roots {
        let overlaps =
            |other: &Root| root.path.starts_with(other.path) || other.path.starts_with(root.path);
        // A stray file of an unknown name is someone's work only if there is nothing better.
        let is_stray = root.doubt == 4 && (!apart.is_empty() || known.is_empty());
        if !is_stray && !apart.iter().any(overlaps) {
            apart.push(root);
        }
    }
    apart
}

/// A project's `src` and `assets`.
fn take(entries: &[Entry], root: &Root, known: &Files) -> Attempt<Work> {
    let mut taken = Vec::new();
    for entry in entries.iter().filter(|entry| !entry.name().is_empty()) {
        let Some(path) = entry.path.strip_prefix(root.path) else {
            continue;
        };
        match path.split_once('/') {
            _ if path == MARKER || path.starts_with("assets/") => taken.push((path.into(), entry)),
            Some((folder, rest)) if folder.eq_ignore_ascii_case("src") => {
                taken.push((format!("src/{rest}"), entry));
            }
            _ if !root.has_src && is_rust(path) => taken.push((format!("src/{path}"), entry)),
            _ => {}
        }
    }
    let sizes = taken.iter().map(|(_, entry)| entry.size);
    if sizes.fold(0, u64::saturating_add) > MOST_TAKEN || taken.len() > MOST_FILES {
        let limit = format!("{} MiB or {MOST_FILES} files", MOST_TAKEN / MIB);
        let why = format!("its `src` and `assets` come to more than {limit}");
        return Ok(Err(Fault::TooLarge(why)));
    }
    let mut work = Work::default();
    for (path, entry) in taken {
        let mut bytes = Vec::new();
        // On Windows, a colon names a drive or a hidden stream.
        if path.contains([':', '\0']) {
            let why = format!("`{path}` is not an ordinary file");
            return Ok(Err(Fault::Unreadable(why)));
        } else if let Err(fault) = entry.copy_to(&mut bytes)? {
            return Ok(Err(fault));
        }
        let is_text = is_rust(&path) || path == MARKER;
        match is_text.then(|| files::decode_text(&bytes)).flatten() {
            Some(text) if path == MARKER => work.step = Some(text.trim().to_owned()),
            text => step::add_file(&mut work.files, &path, text.map_or(bytes, String::into)),
        }
    }
    restore_names(&mut work, known);
    Ok(Ok(work))
}

/// Gives each file directly in `src` the name that the compiler will look for. Of several copies
/// the last counts, unless they stand in a whole project, where they are the student's own spares.
fn restore_names(work: &mut Work, known: &Files) {
    let is_whole = work.step.is_some();
    let mut copies = BTreeMap::new();
    for (path, code) in &work.files {
        let name = path.strip_prefix("src/").filter(|name| !name.contains('/'));
        let Some((name, stem)) = name.and_then(|name| Some((name, rust_stem(name)?))) else {
            continue;
        };
        let module = file_and_author(name).0;
        let mut proper = match likeness::declares(&work.files, module) {
            true => format!("src/{module}.rs"),
            false => format!("src/{}.rs", module.to_lowercase()),
        };
        let is_wanted = ["src/main.rs", "src/lib.rs"].contains(&proper.as_str())
            || known.contains_key(&proper)
            || likeness::declares(&work.files, &proper[4..proper.len() - 3]);
        if !is_wanted && let Some(like) = likeness::file_like(code, known) {
            proper = like.to_owned();
        }
        let is_spare = work.files.contains_key(&proper) && (is_whole || !is_wanted);
        if proper == *path || !is_spare {
            let number = without_copy_number(stem.split(" - ").next().unwrap_or(stem)).1;
            let rank = (number.max(without_copy_number(stem).1), proper == *path);
            let copy = (rank, path.clone());
            copies.entry(proper).or_insert_with(Vec::new).push(copy);
        }
    }
    for (proper, mut copies) in copies {
        copies.sort();
        let mut code = Vec::new();
        for (_, path) in &copies {
            code = work.files.remove(path).unwrap_or_default();
        }
        if let Some((_, path)) = copies.last().filter(|(_, path)| *path != proper) {
            let [from, to] = [path, &proper].map(|path| step::short_path(path));
            work.renamed.push(format!("{from} was taken as {to}"));
        }
        work.files.insert(proper, code);
    }
}
