//! Finding the projects among one student's files, and reading their code.

use anyhow::{Result, bail};
use checker::check::{self, MARKER};
use engine::folder::{self, Files};
use engine::step::short_path;

use super::entry::{Entry, MIB, Source};
use super::file_kind::archive_stem;
use super::file_names::{copy_number, file_and_author, restore_names};
use super::{Fault, archive};

/// The most `src` and `assets` that one student may have.
const MAX_PROJECT_BYTES: u64 = 32 * MIB;
const MAX_FILES: usize = 20_000;
/// The most that is kept from one student's tar file, archives inside it included.
pub const MAX_UNPACKED_BYTES: u64 = 256 * MIB;
const MAX_ARCHIVE_DEPTH: usize = 3;
const MAX_PROJECTS: usize = 500;

/// One project in a submission.
pub struct Found {
    /// Where it is within the submission, if that holds more than one project.
    pub place: String,
    pub work: Result<Work, Fault>,
}

#[derive(Clone, Default)]
pub struct Work {
    /// `src/…` and `assets/…`.
    pub files: Files,
    /// What is in the project's `checks` folder, by paths within that folder.
    pub checks: Files,
    /// The step that the project says it is on.
    pub step: Option<String>,
    /// A note on each file that was taken for one of another name, or for a spare copy.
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

pub fn find(entries: &[Entry], known: &Files) -> Result<Vec<Found>> {
    let mut found = Vec::new();
    search(entries, "", 0, known, &mut found)?;
    found.sort_by(|a, b| a.place.cmp(&b.place));
    if found.is_empty() {
        found.push(Found {
            place: String::new(),
            work: Err(Fault::NoCode),
        });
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
            found.push(Found {
                place: place(""),
                work: Err(fault.clone()),
            });
            return Ok(());
        }
    }
    let roots = roots(entries, known);
    for root in &roots {
        let files = found
            .iter()
            .flat_map(|found| &found.work)
            .flat_map(|work| work.files.values().chain(work.checks.values()));
        let bytes_so_far: u64 = files.map(|bytes| bytes.len() as u64).sum();
        let work = if bytes_so_far > MAX_UNPACKED_BYTES || found.len() > MAX_PROJECTS {
            Err(Fault::TooLarge("it holds too many projects".into()))
        } else {
            Fault::catch(read_project(entries, root, known))?
        };
        let place = match roots.len() {
            1 if !within.is_empty() => place(""),
            _ => place(root.path),
        };
        found.push(Found { place, work });
    }
    for entry in entries {
        let is_a_projects = |root: &Root| !root.lacks_main && entry.path.starts_with(root.path);
        if archive_stem(entry.name()).is_none() || roots.iter().any(is_a_projects) {
            continue;
        }
        let inner = if depth < MAX_ARCHIVE_DEPTH && found.len() <= MAX_PROJECTS {
            Fault::catch(archive::open(entry, MAX_UNPACKED_BYTES))?
        } else {
            Err(Fault::TooLarge("it has too many archives inside it".into()))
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

/// Why a folder is taken for a project. The surest reason sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    MainInSrc,
    Main,
    KnownModuleInSrc,
    KnownModule,
    OtherRustFile,
}

/// A folder that holds one project, or the changed files of one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Root<'a> {
    evidence: Evidence,
    path: &'a str,
    /// A numbered copy of `main.rs` does not count, since it may be a spare.
    lacks_main: bool,
    /// If not, it is itself the project's `src`.
    has_src: bool,
}

fn roots<'a>(entries: &'a [Entry], known: &Files) -> Vec<Root<'a>> {
    let mut roots = Vec::new();
    for entry in entries.iter().filter(|entry| entry.is_rust()) {
        let folder = &entry.path[..entry.path.len() - entry.name().len()];
        let has_src = format!("/{folder}").to_lowercase().ends_with("/src/");
        let module = file_and_author(entry.name()).0.to_lowercase();
        let has_main = module == "main";
        let is_known = known.contains_key(&format!("src/{module}.rs"));
        let evidence = match (has_main, is_known, has_src) {
            (true, _, true) => Evidence::MainInSrc,
            (true, _, false) => Evidence::Main,
            (false, true, true) => Evidence::KnownModuleInSrc,
            (false, true, false) => Evidence::KnownModule,
            (false, false, _) => Evidence::OtherRustFile,
        };
        roots.push(Root {
            evidence,
            path: &folder[..folder.len() - if has_src { "src/".len() } else { 0 }],
            lacks_main: !has_main || (!has_src && copy_number(entry.name()) > 0),
            has_src,
        });
    }
    roots.sort();
    let mut apart: Vec<Root> = Vec::new();
    for root in roots {
        let overlaps =
            |other: &Root| root.path.starts_with(other.path) || other.path.starts_with(root.path);
        // A stray file of an unknown name is someone's work only if there is nothing better.
        let is_stray =
            root.evidence == Evidence::OtherRustFile && (!apart.is_empty() || known.is_empty());
        if !is_stray && !apart.iter().any(overlaps) {
            apart.push(root);
        }
    }
    apart
}

/// Reads a project's `src` and `assets`. The error is a [`Fault`] if the submission is to blame.
fn read_project(entries: &[Entry], root: &Root, known: &Files) -> Result<Work> {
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
            _ if !root.has_src && entry.is_rust() => taken.push((format!("src/{path}"), entry)),
            _ => {}
        }
    }
    if is_too_large(&taken) {
        let limit = format!("{} MiB or {MAX_FILES} files", MAX_PROJECT_BYTES / MIB);
        let why = format!("its `src` and `assets` come to more than {limit}");
        bail!(Fault::TooLarge(why));
    }
    let mut work = Work::default();
    for (path, entry) in taken {
        // On Windows, a colon names a drive or a hidden stream.
        if path.contains([':', '\0']) {
            let why = format!("`{path}` is not an ordinary file");
            bail!(Fault::Unreadable(why));
        }
        let mut bytes = Vec::new();
        entry.copy_to(&mut bytes)?;
        if (entry.is_rust() || path == MARKER)
            && let Some(text) = files::decode_text(&bytes)
        {
            if path == MARKER {
                work.step = Some(text.trim().to_owned());
                continue;
            }
            bytes = text.into();
        }
        folder::add_file(&mut work.files, &path, bytes);
    }
    restore_names(&mut work, known);
    // With none of the task's files, the mark would be the handout's, and not the student's.
    let is_the_tasks = |path: &String| {
        let name = path.rsplit('/').next().unwrap_or_default();
        name == "main.rs" || known.contains_key(&format!("src/{name}"))
    };
    if !known.is_empty() && !work.files.keys().any(is_the_tasks) {
        let code = work.files.keys().filter(|path| path.starts_with("src/"));
        let names: Vec<&str> = code.take(3).map(|path| short_path(path)).collect();
        bail!(Fault::Unreadable(format!(
            "the Rust in `{}` is not like any of this task's files",
            names.join("`, `")
        )));
    }
    work.checks = Fault::catch(read_checks(entries, root))?.unwrap_or_default();
    Ok(work)
}

fn is_too_large(taken: &[(String, &Entry)]) -> bool {
    let sizes = taken.iter().map(|(_, entry)| entry.size);
    sizes.fold(0, u64::saturating_add) > MAX_PROJECT_BYTES || taken.len() > MAX_FILES
}

/// Reads the checks that a project carries. They are never run, so a fault in them costs nothing.
fn read_checks(entries: &[Entry], root: &Root) -> Result<Files> {
    let start = format!("{}{}/", root.path, check::FOLDER);
    let files = entries.iter().filter(|entry| !entry.name().is_empty());
    let taken: Vec<(String, &Entry)> = files
        .filter_map(|entry| Some((entry.path.strip_prefix(&start)?.to_owned(), entry)))
        .collect();
    let mut checks = Files::new();
    if !is_too_large(&taken) {
        for (path, entry) in taken {
            let mut bytes = Vec::new();
            entry.copy_to(&mut bytes)?;
            let text = files::decode_text(&bytes);
            checks.insert(path, text.map_or(bytes, String::into_bytes));
        }
    }
    Ok(checks)
}
