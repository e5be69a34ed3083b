//! Whose each file in a download is.
//!
//! The names are those that Moodle's `mod/assign/classes/downloader.php` and Canvas's
//! `lib/content_zipper.rb` give. Google Classroom's download is a Drive folder, whose files keep
//! the names that students gave them, so it is read as any other folder is.

use std::collections::BTreeMap;

use anyhow::Result;

use super::entry::Entry;
use super::file_kind::{archive_stem, is_rust};
use super::{Download, Submission, archive, work};

const MOST_WRAPPERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Moodle,
    Canvas,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Owner {
    pub name: String,
    /// The system that named the files, and its number for this student.
    pub id: Option<(System, String)>,
    pub is_late: bool,
}

impl Owner {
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
        let (name, inner) = match entry.path.split_once('/') {
            Some((folder, rest)) => ((folder, true), entry.at(rest)),
            None => ((&*entry.path, false), entry.clone()),
        };
        items.entry(name).or_insert_with(Vec::new).push(inner);
    }
    let item = |((name, is_folder), entries): ((&str, _), _)| Item {
        name: name.to_owned(),
        is_folder,
        entries,
    };
    items.into_iter().map(item).collect()
}

impl Item {
    /// What is in a folder, or in an archive that needs no unpacking to be listed.
    fn inside(&self) -> Result<Vec<Item>> {
        Ok(match &self.entries[..] {
            entries if self.is_folder => items(entries),
            [file] if archive_stem(&self.name).is_some() && file.on_disk().is_some() => {
                items(&archive::open(file, work::MOST_UNPACKED)?.unwrap_or_default())
            }
            _ => Vec::new(),
        })
    }

    fn may_be_work(&self) -> bool {
        self.is_folder || archive_stem(&self.name).is_some() || is_rust(&self.name)
    }

    /// Its owner and its own name, if a school's system named it.
    fn by_system(&self) -> Option<(Owner, &str)> {
        moodle(&self.name).or_else(|| canvas(&self.name).filter(|_| !self.is_folder))
    }
}

pub fn sort(entries: Vec<Entry>) -> Result<Download> {
    let mut download = Download {
        submissions: Vec::new(),
        skipped: Vec::new(),
    };
    share_out(items(&entries), 0, &mut download)?;
    let submissions = &mut download.submissions;
    submissions.sort_by_cached_key(|one| one.owner.name.to_lowercase());
    Ok(download)
}

fn share_out(items: Vec<Item>, depth: usize, download: &mut Download) -> Result<()> {
    let is_alone = items.iter().filter(|item| item.may_be_work()).count() == 1;
    for item in &items {
        let name = item.name.as_str();
        if let Some((owner, own_name)) = item.by_system() {
            let place = |entry: &Entry| match (item.is_folder, own_name) {
                (true, "") => entry.clone(),
                (true, _) => entry.at(format!("{own_name}/{}", entry.path)),
                (false, _) => entry.at(own_name),
            };
            download.add(owner, item.entries.iter().map(place).collect(), true);
        } else if !item.may_be_work() {
            download.skipped.push(name.to_owned());
        } else if let Some(class) = class_within(item, is_alone, depth)? {
            share_out(class, depth + 1, download)?;
        } else if item.is_folder || archive_stem(name).is_some() {
            let name = archive_stem(name).filter(|_| !item.is_folder);
            let owner = Owner::named(name.unwrap_or(&item.name));
            download.add(owner, item.entries.clone(), false);
        } else {
            let (owner, is_named) = match work::file_and_author(name) {
                (_, Some(author)) => (Owner::named(author), true),
                (_, None) => (Owner::named(name), false),
            };
            download.add(owner, item.entries.clone(), is_named);
        }
    }
    Ok(())
}

/// What is in a folder or an archive that holds a class, and not one student's work: it has files
/// that a system named, or it stands alone and wraps several things that are not a project's parts.
fn class_within(item: &Item, is_alone: bool, depth: usize) -> Result<Option<Vec<Item>>> {
    if depth >= MOST_WRAPPERS {
        return Ok(None);
    }
    let inside = item.inside()?;
    let works: Vec<&Item> = inside.iter().filter(|item| item.may_be_work()).collect();
    let is_a_projects = |item: &&Item| match item.is_folder {
        true => item.name.eq_ignore_ascii_case("src"),
        false => is_rust(&item.name) && work::file_and_author(&item.name).1.is_none(),
    };
    let has_a_project = inside.iter().any(|item| item.name == "Cargo.toml");
    let named = inside.iter().filter(|item| item.by_system().is_some());
    let is_class = match works[..] {
        _ if named.count() * 2 > inside.len() => true,
        [only] => class_within(only, is_alone, depth + 1)?.is_some(),
        [] => false,
        _ => is_alone && !has_a_project && !works.iter().all(is_a_projects) && !has_src(&works),
    };
    Ok(is_class.then_some(inside))
}

fn has_src(items: &[&Item]) -> bool {
    let is_src = |item: &&Item| ["src", "main.rs"].contains(&item.name.to_lowercase().as_str());
    items.iter().any(is_src)
}

impl Download {
    /// With `joins`, the entries join any that the same owner has already.
    fn add(&mut self, owner: Owner, entries: Vec<Entry>, joins: bool) {
        let is_same =
            |one: &&mut Submission| one.owner.name == owner.name && one.owner.id == owner.id;
        match self.submissions.iter_mut().find(is_same).filter(|_| joins) {
            Some(submission) => {
                submission.owner.is_late |= owner.is_late;
                submission.entries.extend(entries);
            }
            None => self.submissions.push(Submission { owner, entries }),
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Jane Doe_123_assignsubmission_file`, and then nothing, `_`, or `_` and the file's own name.
fn moodle(name: &str) -> Option<(Owner, &str)> {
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
fn canvas(name: &str) -> Option<(Owner, &str)> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_page = |at: usize| matches!(parts[at + 1..], ["text.html" | "link.html"]);
    let is_id = |at: usize| {
        let is_followed = is_page(at) || (parts.len() > at + 2 && is_number(parts[at + 1]));
        is_followed && (is_number(parts[at]) || parts[at - 1] == "anon")
    };
    let at = (1..parts.len()).find(|&at| is_id(at))?;
    let who = parts[..at].iter().filter(|part| **part != "LATE");
    let who = who.copied().collect::<Vec<_>>().join("_");
    if !who
        .chars()
        .all(|c| !c.is_uppercase() && !" -.,".contains(c))
    {
        return None;
    }
    let own_name = name
        .splitn(at + if is_page(at) { 2 } else { 3 }, '_')
        .last()?;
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
