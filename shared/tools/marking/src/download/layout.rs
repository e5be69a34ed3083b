//! Grouping the files of a download by the student who handed them in.
//!
//! The names are those that Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb` give. Google Classroom's download is a Drive folder, whose files keep
//! the names that students gave them, so it is read as any other folder is.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::file_kind::archive_stem;
use super::file_names::{file_and_author, is_a_module};
use super::{Download, Fault, Submission, archive, work};

const MAX_WRAPPER_DEPTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum System {
    Moodle,
    Canvas,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owner {
    pub name: String,
    /// The system that named the files, and its number for this student. For a group's work,
    /// Moodle gives the group's number, and Canvas gives one member's.
    pub id: Option<(System, String)>,
    pub is_late: bool,
}

impl Owner {
    /// Whether Canvas has hidden whose work this is.
    pub fn is_anonymous(&self) -> bool {
        matches!(&self.id, Some((System::Canvas, id)) if self.name == format!("anon_{id}"))
    }

    fn named(name: &str) -> Owner {
        Owner {
            name: name.to_owned(),
            ..Owner::default()
        }
    }
}

/// A file or a folder at the top, and all that is in it, with paths that begin below it.
struct Item {
    name: String,
    is_folder: bool,
    entries: Vec<Entry>,
}

fn items(entries: &[Entry]) -> Vec<Item> {
    let mut items = BTreeMap::new();
    for entry in entries.iter().filter(|entry| !entry.path.is_empty()) {
        let (name, is_folder, inner) = match entry.path.split_once('/') {
            Some((folder, rest)) => (folder, true, entry.with_path(rest)),
            None => (entry.path.as_str(), false, entry.clone()),
        };
        let item = items.entry((name, is_folder)).or_insert_with(|| Item {
            name: name.to_owned(),
            is_folder,
            entries: Vec::new(),
        });
        item.entries.push(inner);
    }
    items.into_values().collect()
}

impl Item {
    /// What is in a folder, or in an archive that needs no unpacking to be listed.
    fn inside(&self) -> Result<Vec<Item>> {
        Ok(match &self.entries[..] {
            entries if self.is_folder => items(entries),
            [file] if archive_stem(&self.name).is_some() && file.on_disk().is_some() => {
                let listed = Fault::catch(archive::open(file, work::MAX_UNPACKED_BYTES))?;
                items(&listed.unwrap_or_default())
            }
            _ => Vec::new(),
        })
    }

    fn may_be_work(&self) -> bool {
        self.is_folder || archive_stem(&self.name).is_some() || self.is_rust()
    }

    fn is_rust(&self) -> bool {
        !self.is_folder && self.entries.iter().all(Entry::is_rust)
    }

    /// Whether it is called something like `board.rs`, and not `Jane Doe.rs`.
    fn is_unsigned_module(&self) -> bool {
        self.unsigned_stem().is_some_and(|stem| is_a_module(&stem))
    }

    /// Its name without any copy's number, if it is a file of Rust that names no author.
    fn unsigned_stem(&self) -> Option<String> {
        let (stem, author) = file_and_author(&self.name);
        let is_signed = author.is_some() || self.by_system().is_some();
        (!is_signed && self.is_rust()).then(|| stem.to_lowercase())
    }

    /// Its owner and its own name, if a school's system named it.
    fn by_system(&self) -> Option<(Owner, &str)> {
        match parse_moodle_name(&self.name) {
            None if !self.is_folder => parse_canvas_name(&self.name),
            parsed => parsed,
        }
    }
}

pub fn group_by_owner(entries: Vec<Entry>) -> Result<Download> {
    let mut download = Download {
        submissions: Vec::new(),
        skipped: Vec::new(),
    };
    assign_owners(items(&entries), 0, &mut download)?;
    let submissions = &mut download.submissions;
    submissions.sort_by_cached_key(|one| one.owner.name.to_lowercase());
    Ok(download)
}

fn assign_owners(items: Vec<Item>, depth: usize, download: &mut Download) -> Result<()> {
    let works: Vec<&Item> = items.iter().filter(|item| item.may_be_work()).collect();
    let copies = unsigned_copies(&works);
    if !copies.is_empty() && works.iter().all(|item| item.is_unsigned_module()) {
        bail!(
            "whose are `{}`? They may be by several students, or be one student's copies. \
             Put the author's name on each file, as in `board - NAME.rs`, and mark again",
            copies.join("`, `").replace(char::is_control, "?")
        );
    }
    let is_alone = works.len() == 1;
    for item in &items {
        let name = item.name.as_str();
        if let Some((owner, own_name)) = item.by_system() {
            let place = |entry: &Entry| match (item.is_folder, own_name) {
                (true, "") => entry.clone(),
                (true, _) => entry.with_path(format!("{own_name}/{}", entry.path)),
                (false, _) => entry.with_path(own_name),
            };
            download.merge(owner, item.entries.iter().map(place).collect());
        } else if !item.may_be_work() {
            download.skipped.push(name.to_owned());
        } else if let Some(class) = class_within(item, is_alone, depth)? {
            assign_owners(class, depth + 1, download)?;
        } else if item.is_folder {
            download.add(Owner::named(name), item.entries.clone());
        } else if let Some(stem) = archive_stem(name) {
            download.add(Owner::named(stem), item.entries.clone());
        } else if let (_, Some(author)) = file_and_author(name) {
            download.merge(Owner::named(author), item.entries.clone());
        } else {
            download.add(Owner::named(name), item.entries.clone());
        }
    }
    Ok(())
}

/// What is in a folder or an archive that holds a class, and not one student's work: it has files
/// that a system named, or it stands alone and wraps several things that are not a project's parts.
fn class_within(item: &Item, is_alone: bool, depth: usize) -> Result<Option<Vec<Item>>> {
    if depth >= MAX_WRAPPER_DEPTH {
        return Ok(None);
    }
    let inside = item.inside()?;
    let works: Vec<&Item> = inside.iter().filter(|item| item.may_be_work()).collect();
    let has = |name: &str| inside.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    let named = inside.iter().filter(|item| item.by_system().is_some());
    let is_class = match works[..] {
        _ if named.count() * 2 > inside.len() => true,
        [only] => class_within(only, is_alone, depth + 1)?.is_some(),
        [] => false,
        _ if !is_alone || has("Cargo.toml") || has("src") => false,
        _ if !unsigned_copies(&works).is_empty() => true,
        _ if has("main.rs") => false,
        _ => {
            let are_loose = works.iter().all(|item| item.unsigned_stem().is_some());
            !(are_loose && works.iter().any(|item| item.is_unsigned_module()))
        }
    };
    Ok(is_class.then_some(inside))
}

/// The files that are all one module, with no one's name on them. Drive numbers the files of
/// different students as some browsers number one student's: `board.rs`, `board(1).rs`.
fn unsigned_copies<'a>(works: &[&'a Item]) -> Vec<&'a str> {
    let mut by_module: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for item in works {
        if let Some(module) = item.unsigned_stem().filter(|it| is_a_module(it)) {
            by_module.entry(module).or_default().push(&item.name);
        }
    }
    let is_drives = |name: &&str| name.contains('(') && !name.contains(" (");
    let are_copies = |names: &Vec<&str>| names.len() > 1 && names.iter().any(is_drives);
    by_module
        .into_values()
        .filter(are_copies)
        .flatten()
        .collect()
}

impl Download {
    fn add(&mut self, owner: Owner, entries: Vec<Entry>) {
        self.submissions.push(Submission { owner, entries });
    }

    /// Adds the entries to the owner's submission, if they have one already.
    fn merge(&mut self, owner: Owner, entries: Vec<Entry>) {
        let is_same =
            |one: &&mut Submission| one.owner.name == owner.name && one.owner.id == owner.id;
        match self.submissions.iter_mut().find(is_same) {
            Some(submission) => {
                submission.owner.is_late |= owner.is_late;
                submission.entries.extend(entries);
            }
            None => self.add(owner, entries),
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Jane Doe_123_assignsubmission_file`, and then nothing, `_`, or `_` and the file's own name.
fn parse_moodle_name(name: &str) -> Option<(Owner, &str)> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let numbered = who.rsplit_once('_').filter(|(_, id)| is_number(id));
    let owner = Owner {
        id: numbered.map(|(_, id)| (System::Moodle, id.to_owned())),
        ..Owner::named(numbered.map_or(who, |(name, _)| name))
    };
    Some((owner, rest.split_once('_').map_or("", |(_, own)| own)))
}

/// `doejane_LATE_123_456_board.rs`, `doejane_123_text.html`, or with `anon_Ab3Cd` for both the
/// name and the student's number. The second number is the file's.
fn parse_canvas_name(name: &str) -> Option<(Owner, &str)> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_page = |at: usize| matches!(parts[at + 1..], ["text.html" | "link.html"]);
    let is_id = |at: usize| {
        let is_followed = is_page(at) || (parts.len() > at + 2 && is_number(parts[at + 1]));
        // In `team_1_123_456_board.rs`, the 1 is the end of a group's name.
        let ends_the_name = parts[at].len() < 3
            && parts.len() > at + 3
            && parts[at + 1].len() >= 3
            && is_number(parts[at + 2]);
        is_followed && !ends_the_name && (is_number(parts[at]) || parts[at - 1] == "anon")
    };
    let at = (1..parts.len()).find(|&at| is_id(at))?;
    let who = parts[..at].iter().filter(|part| **part != "LATE");
    let who = who.copied().collect::<Vec<_>>().join("_");
    if who.contains(|c: char| c.is_uppercase() || " -.,".contains(c)) {
        return None;
    }
    let own_name_at = if is_page(at) { at + 1 } else { at + 2 };
    let own_name = name.splitn(own_name_at + 1, '_').last()?;
    let owner = Owner {
        name: match who.as_str() {
            "anon" | "" => format!("anon_{}", parts[at]),
            _ => who,
        },
        id: Some((System::Canvas, parts[at].to_owned())),
        is_late: parts[..at].contains(&"LATE"),
    };
    Some((owner, own_name))
}
