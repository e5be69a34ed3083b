//! Makes the code that is handed out agree with a teacher's [`TaskFile`].

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::item::{Item, SETTINGS};
use super::task_file::{FILE, TaskFile};
use crate::code::replacement;
use crate::folder::Files;
use crate::task::gaps::{self, Gap};

const MAIN: &str = "src/main.rs";
/// The line of `main.rs` that sums up a step's rules, counting from 0.
const SUMMARY_LINE: usize = 2;

impl TaskFile {
    /// The answer with its gaps open, and a TODO in each other function that must change.
    pub(super) fn with_gaps(&self, mut code: Files, gaps: &[Gap]) -> Result<Files> {
        if !self.edits.is_empty() {
            code = replacement::apply(code, &self.edits).context(FILE)?;
        }
        code = gaps::make(code, gaps)?;
        for (name, job) in self.other_jobs(gaps) {
            let function = function(&code, name).context(FILE)?;
            let first = function.piece.body.unwrap_or(function.piece.head) + 1;
            let indent = function.piece.inside.as_ref().map_or(4, |_| 8);
            let comment = checker::report::wrap(&format!("TODO: {job}"));
            let comment = comment.lines();
            let comment = comment.map(|line| format!("{:indent$}// {line}\n", ""));
            splice(
                &mut code,
                &function.path,
                first..first,
                &comment.collect::<String>(),
            );
        }
        let ours = Item::all(&code)?;
        for (name, text) in &self.constants {
            if !text.is_empty() && !ours.iter().any(|item| item.piece.name == *name) {
                let settings = code.entry(SETTINGS.into()).or_default();
                settings.extend(format!("{}\n", text.trim()).bytes());
            }
        }
        self.with_constants(code)
    }

    /// The functions that have a TODO and are not gaps, with each one's job.
    pub(super) fn other_jobs(&self, gaps: &[Gap]) -> Vec<(&String, &String)> {
        let is_open = |name: &String| {
            gaps.iter()
                .any(|it| it.item == *name && !it.only_in_chapter)
        };
        self.todo
            .iter()
            .filter(|(name, _)| !is_open(name))
            .collect()
    }

    /// Any version of our code, with the teacher's version of each constant that it has. A constant
    /// is removed only once nothing uses it.
    pub(super) fn with_constants(&self, mut code: Files) -> Result<Files> {
        for (name, text) in &self.constants {
            let mut all = Item::all(&code)?.into_iter();
            let Some(old) = all.find(|item| item.is_constant() && item.piece.name == *name) else {
                continue;
            };
            if !text.is_empty() {
                let text = format!("{}\n", text.trim());
                splice(&mut code, &old.path, old.piece.lines, &text);
            } else if !is_used(&code, name) {
                splice(&mut code, &old.path, old.piece.lines, "");
            }
        }
        Ok(code)
    }
}

/// Replaces the sentence at the top of `main.rs`, which may state a rule of ours.
pub(super) fn point_to_readme(code: &mut Files) {
    let main = String::from_utf8_lossy(&code[MAIN]);
    let summary = main.lines().nth(SUMMARY_LINE);
    if summary.is_some_and(|line| line.starts_with("//! ")) {
        let place = SUMMARY_LINE..SUMMARY_LINE + 1;
        splice(code, MAIN, place, "//! README.md has the rules.\n");
    }
}

/// The one function of this name.
pub(super) fn function(code: &Files, name: &str) -> Result<Item> {
    let mut found = Item::all(code)?;
    found.retain(|item| item.is_function() && item.is_called(name));
    match found.len() {
        0 => bail!("[todo] names `{name}`, but this step has no such function"),
        1 => Ok(found.remove(0)),
        _ => bail!("[todo] names `{name}`, but several functions have that name. Add its type"),
    }
}

/// Whether the code has a name anywhere but in its definition and in comments.
pub(super) fn is_used(code: &Files, name: &str) -> bool {
    let texts = code.values().filter_map(|bytes| str::from_utf8(bytes).ok());
    let lines = texts.flat_map(str::lines);
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| *word == name).count() > 1
}

/// Puts `text` in place of some lines of a file.
fn splice(code: &mut Files, path: &str, lines: Range<usize>, text: &str) {
    let old = String::from_utf8_lossy(&code[path]);
    let mut new: Vec<&str> = old.lines().collect();
    new.splice(lines, text.lines());
    let new = new.join("\n").trim_end().to_owned() + "\n";
    code.insert(path.into(), new.into());
}
