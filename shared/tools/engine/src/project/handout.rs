//! The record of what a project was given, so that the learner's own files can be told from ours.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use checker::check::{FOLDER, LIBRARIES, ORDER, UNSEEN};
use serde::{Deserialize, Serialize};

use crate::assignment::readme::TEACHERS_HEADING;
use crate::folder::Files;
use crate::hash::fnv1a;
use crate::repo::parse_toml;

pub const FILE: &str = "course/handout.toml";
pub const README: &str = "README.md";
/// Projects of version 2 have this in its place. It names the checks that were given.
pub const VERSION_2_FILE: &str = "course/given.txt";

/// The format of [`FILE`].
#[derive(Default, Deserialize, Serialize)]
pub struct Handout {
    /// Whether the checks are a teacher's, and not ours.
    pub has_teachers_checks: bool,
    /// A hash of each file as it was given. It is empty if that is not known.
    files: BTreeMap<String, String>,
}

impl Handout {
    /// The record of a project that holds `theirs`. An earlier release wrote none, so for its
    /// projects one is worked out from `todays_task`.
    pub fn read(theirs: &Files, todays_task: impl Fn() -> Result<Files>) -> Result<Handout> {
        if let Some(text) = text_of(theirs, FILE) {
            return parse_toml(FILE, &text);
        }
        let readme = text_of(theirs, README).unwrap_or_default();
        let mut handout = Handout {
            // Without its README, nothing says that the checks are ours.
            has_teachers_checks: readme.is_empty() || readme.contains(TEACHERS_HEADING),
            files: BTreeMap::new(),
        };
        let listed = text_of(theirs, VERSION_2_FILE).or_else(|| text_of(theirs, &order_path()));
        let listed = listed.unwrap_or_default();
        let listed = rule_names(&listed);
        let task = todays_task()?;
        for (path, bytes) in theirs {
            let name = in_checks(path).and_then(|file| file.rsplit_once('.'));
            let is_listed = name.is_some_and(|(name, _)| listed.contains(name));
            if is_listed || *path == order_path() || path == README {
                let ours = task.get(path).map(|ours| fingerprint(path, ours));
                let known = ours.filter(|ours| *ours == fingerprint(path, bytes));
                handout
                    .files
                    .insert(path.clone(), known.unwrap_or_default());
            }
        }
        Ok(handout)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(toml_edit::ser::to_string_pretty(self)?.into())
    }

    /// Records a new task in place of the last one.
    pub fn set_task(&mut self, task: &Files, has_teachers_checks: bool) {
        self.has_teachers_checks = has_teachers_checks;
        self.files.retain(|path, _| in_checks(path).is_none());
        self.add(task);
    }

    pub fn add(&mut self, files: &Files) {
        for (path, bytes) in files {
            self.files.insert(path.clone(), fingerprint(path, bytes));
        }
    }

    /// Whether this very version of a file is the one that was given.
    pub fn gave(&self, path: &str, bytes: &[u8]) -> bool {
        self.files.get(path) == Some(&fingerprint(path, bytes))
    }

    /// Whether the checks that were given are just these.
    pub fn gave_checks(&self, checks: &Files) -> bool {
        let given = self.files.keys().filter(|path| in_checks(path).is_some());
        given.eq(checks.keys()) && checks.iter().all(|(path, bytes)| self.gave(path, bytes))
    }

    /// Whether the learner wrote or changed a file. Of a library that has no record, nothing is
    /// known.
    pub fn is_learners(&self, path: &str, bytes: &[u8]) -> bool {
        let is_unknown = !self.files.contains_key(path) && in_checks(path).is_none();
        let is_ours = path.starts_with(LIBRARIES) || path.starts_with("tests/");
        !(self.gave(path, bytes) || (is_unknown && is_ours))
    }

    /// Adds to a new task the files that the learner added to `checks`, and the rules that they
    /// set aside. Returns the old and new paths of any that had to be renamed.
    pub fn keep_own_checks(&self, theirs: &Files, task: &mut Files) -> Vec<(String, String)> {
        let mut own = theirs.clone();
        own.retain(|path, _| in_checks(path).is_some() && !self.files.contains_key(path));
        let stem = |path: &str| path.rsplit_once('.').map_or(path, |it| it.0).to_owned();
        let taken: BTreeSet<String> = task.keys().map(|path| stem(path)).collect();
        let is_scene = |stem: &str| own.contains_key(&format!("{stem}.scene"));
        let mut renamed = Vec::new();
        for (path, bytes) in &own {
            let mut new_path = path.clone();
            // A scene and its expected output must keep the same name as each other.
            let mut clashes =
                task.contains_key(path) || (is_scene(&stem(path)) && taken.contains(&stem(path)));
            while clashes {
                new_path.insert_str(FOLDER.len() + 1, "my_");
                clashes = theirs.keys().any(|other| stem(other) == stem(&new_path));
            }
            if new_path != *path {
                renamed.push((path.clone(), new_path.clone()));
            }
            task.insert(new_path, bytes.clone());
        }
        let rules = text_of(theirs, &order_path()).unwrap_or_default();
        for name in rules.lines().filter_map(|it| it.trim().strip_prefix('-')) {
            let name = name.trim();
            if name == UNSEEN || task.contains_key(&format!("{FOLDER}/{name}.scene")) {
                let list = task.entry(order_path()).or_default();
                list.extend(format!("-{name}\n").bytes());
            }
        }
        renamed
    }
}

pub fn order_path() -> String {
    format!("{FOLDER}/{ORDER}")
}

/// A path within `checks`, if it is there.
fn in_checks(path: &str) -> Option<&str> {
    path.strip_prefix(FOLDER)?.strip_prefix('/')
}

fn text_of(files: &Files, path: &str) -> Option<String> {
    files::decode_text(files.get(path)?)
}

/// The names in a list of rules, whether or not they are set aside.
fn rule_names(list: &str) -> BTreeSet<&str> {
    let names = list.lines().map(|line| line.trim_matches(['-', ' ']));
    names.filter(|name| !["", UNSEEN].contains(name)).collect()
}

/// Line ends make no difference, and setting a rule aside does not count as changing the list.
fn fingerprint(path: &str, bytes: &[u8]) -> String {
    let hash = if path == order_path() {
        let list = String::from_utf8_lossy(bytes);
        fnv1a(rule_names(&list).into_iter().flat_map(str::bytes))
    } else {
        fnv1a(bytes.iter().copied().filter(|byte| *byte != b'\r'))
    };
    format!("{hash:016x}")
}
