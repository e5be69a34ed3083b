//! How a teacher's solution differs from ours, as far as the starting code must show it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item as Entry, Table, value};

use super::Assignment;
use super::item::{Item, SETTINGS};
use super::starting_code::is_used;
use super::task_file::FILE;
use crate::folder::Files;

const WRITE_IT: &str = "Write this function, so that it follows the rules in README.md.";
const CHANGE_IT: &str = "Change this function, so that it follows the rules in README.md.";

/// It holds none of the code of the solution's functions, since students will see it.
#[derive(Default)]
pub struct Differences {
    /// As `[constants]` in `task.toml` has them.
    pub constants: BTreeMap<String, String>,
    /// The functions of ours that the solution has changed, as `[todo]` names them.
    pub functions: Vec<String>,
}

impl Differences {
    pub fn between(ours: &Assignment, answer: &Files, solution: &Files) -> Result<Differences> {
        let old = Item::all(answer)?;
        let new = Item::all(solution)?;
        let is_same = |a: &Item, b: &Item| a.piece.name == b.piece.name && a.path == b.path;
        let mut differences = Differences::default();
        for item in &old {
            let name = item.piece.name.clone();
            let theirs = new.iter().find(|it| is_same(it, item)).map(Item::text);
            if item.is_constant() {
                let is_dropped = is_used(answer, &name) && !is_used(solution, &name);
                let text = theirs.filter(|_| !is_dropped).unwrap_or_default();
                if text != item.text() {
                    differences.constants.insert(name, text);
                }
            } else if theirs.is_some_and(|text| bare(&text) != bare(&item.text())) {
                let mut gaps = ours.task.gaps.iter();
                let gap = gaps.find(|it| item.is_called(&it.item) && item.path.ends_with(&it.file));
                let name = gap.map_or(name, |gap| gap.item.clone());
                // A challenge has no code with gaps.
                if !ours.task.gaps.is_empty() {
                    differences.functions.push(name);
                }
            }
        }
        for item in &new {
            let is_new = !old.iter().any(|it| it.piece.name == item.piece.name);
            if is_new && item.is_constant() && item.path == SETTINGS {
                let name = item.piece.name.clone();
                differences.constants.insert(name, item.text());
            }
        }
        Ok(differences)
    }

    /// The text of a `task.toml`, with these constants in place of its own. A changed function gets
    /// a TODO that points to the README, unless the teacher has written one.
    pub fn recorded_in(&self, text: &str, ours: &Assignment) -> Result<String> {
        let mut file: DocumentMut = text.parse().context(FILE)?;
        let our_job = |name: &str| {
            let mut gaps = ours.task.gaps.iter().filter(|gap| !gap.only_in_chapter);
            gaps.find(|gap| gap.item == name).map(|gap| &*gap.job)
        };
        let todo = file.entry("todo").or_insert_with(toml_edit::table);
        let jobs = todo.as_table_like().into_iter().flat_map(|it| it.iter());
        let mut names: Vec<String> = jobs.map(|(name, _)| name.to_owned()).collect();
        names.extend(self.functions.iter().cloned());
        for name in names {
            let written = todo.get(&name).and_then(Entry::as_str);
            let made_here = [None, Some(WRITE_IT), Some(CHANGE_IT), our_job(&name)];
            if !made_here.contains(&written) {
                continue;
            }
            todo[&name] = match (self.functions.contains(&name), our_job(&name)) {
                (true, Some(_)) => value(WRITE_IT),
                (true, None) => value(CHANGE_IT),
                (false, job) => job.map_or(Entry::None, value),
            };
        }
        file.remove("constants");
        if !self.constants.is_empty() {
            let mut constants = Table::from_iter(&self.constants);
            let comment = "\n# `make-checks --from` copies these from the solution.\n";
            constants.decor_mut().set_prefix(comment);
            file["constants"] = constants.into();
        }
        Ok(file.to_string())
    }
}

/// Code without its spacing and its lines of comment.
fn bare(code: &str) -> String {
    let lines = code.lines().filter(|it| !it.trim_start().starts_with("//"));
    lines.flat_map(str::split_whitespace).collect()
}
