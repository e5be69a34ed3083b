//! Turns chosen changes into edits that a reader can follow: a label, and enough lines to find the place.
//!
//! An edit is one or more runs of lines. The lines of a run that the reader already has are always
//! the first such lines in their file, reading on from the run before.

mod runs;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::Source;
use super::align::{Mark, Part};
use super::changes::FileChanges;
use super::outline::{Role, TOP};
use super::pick::{self, Pick};

/// Unchanged lines to show on each side of a change.
const CONTEXT: usize = 3;
/// An item with no more lines than this is shown whole.
const SHORT_ITEM: usize = 12;

pub struct Line {
    pub mark: Mark,
    pub text: String,
    /// Its file and its index there, since a line's colours depend on the lines before it.
    pub source: Arc<Source>,
    pub index: usize,
}

impl Line {
    pub fn new(mark: Mark, source: &Arc<Source>, index: usize) -> Line {
        Line {
            mark,
            text: source.lines[index].clone(),
            source: source.clone(),
            index,
        }
    }
}

pub struct Edit {
    pub path: String,
    /// What to do and where, with names in backticks: "add after `Board::new`".
    pub label: String,
    /// Where its first change is in the reader's file, counting from 1.
    pub line: usize,
    pub runs: Vec<Vec<Line>>,
    /// For a change within an item: all of the item, as it stands afterwards.
    pub whole_item: Option<String>,
}

impl Edit {
    /// The lines that it has the reader type.
    pub fn added(&self) -> impl Iterator<Item = &str> {
        let lines = self.runs.iter().flatten();
        let added = lines.filter(|line| line.mark == Mark::Added);
        added.map(|line| line.text.as_str())
    }
}

impl FileChanges {
    /// Makes the changes to the named items, or to all, and returns them as edits for a reader.
    pub fn show(&mut self, names: &[String], pick: Option<&Pick>) -> Result<Vec<Edit>> {
        let chosen = pick::rows(self, names, pick)?;
        Ok(make(self, &chosen))
    }
}

/// Makes the chosen rows' changes in `file`, from the top down.
fn make(file: &mut FileChanges, chosen: &BTreeSet<usize>) -> Vec<Edit> {
    // An item that has partly come, or will only partly go, is one that the reader changes.
    for index in 0..file.parts.len() {
        let is_begun = file.has(&file.parts[index]);
        let stays = |row| !chosen.contains(&row) && !file.text(row).is_empty();
        let is_change = match file.parts[index].mark {
            Mark::Added => is_begun,
            _ => file.pending_rows(index).any(stays),
        };
        let is_item = matches!(file.parts[index].piece.role, Role::Item | Role::File);
        let is_chosen = file.pending_rows(index).any(|row| chosen.contains(&row));
        if is_change && is_item && is_chosen {
            file.parts[index].mark = Mark::Same;
        }
    }
    let mut edits = Vec::new();
    for parts in groups(file, chosen) {
        let rows = parts.iter().flat_map(|&part| file.parts[part].rows.clone());
        let changed: Vec<usize> = rows.filter(|row| chosen.contains(row)).collect();
        let view = (0..file.rows.len())
            .filter(|row| file.rows[*row].is_present() || changed.contains(row));
        edits.push(
            Editor {
                view: view.collect(),
                file,
                parts: &parts,
                changed: &changed,
            }
            .edit(),
        );
        changed
            .into_iter()
            .for_each(|row| file.rows[row].done = true);
    }
    edits
}

/// Items that come or go side by side make one edit. A changed item is an edit of its own.
fn groups(file: &FileChanges, chosen: &BTreeSet<usize>) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut joins = false;
    for (index, part) in file.parts.iter().enumerate() {
        if part.rows.clone().any(|row| chosen.contains(&row)) {
            match groups.last_mut() {
                Some(group) if joins && part.mark != Mark::Same => group.push(index),
                _ => groups.push(vec![index]),
            }
            joins = part.mark != Mark::Same;
        } else if file.has(part) {
            joins = false;
        }
    }
    groups
}

struct Editor<'a> {
    file: &'a FileChanges,
    parts: &'a [usize],
    changed: &'a [usize],
    /// The rows that the reader has, and those that this edit adds. "Places" index this.
    view: Vec<usize>,
}

impl Editor<'_> {
    fn edit(&self) -> Edit {
        let first = &self.file.parts[self.parts[0]];
        let mut shown: BTreeSet<usize> = self.places(|row| self.changed.contains(&row)).collect();
        let line = shown.first().map_or(1, |place| place + 1);
        let is_emptied = (0..self.view.len()).all(|place| self.mark(place) == Mark::Removed);
        let label = match first.mark {
            _ if is_emptied && self.file.is_deleted => "delete this file".into(),
            Mark::Same => self.change(first, &mut shown),
            _ => self.add_or_remove(&mut shown),
        };
        let runs = self.unambiguous_runs(shown);
        let whole_item = (first.mark == Mark::Same
            && matches!(first.piece.role, Role::Item | Role::File))
        .then(|| {
            let rows = self.places(|row| first.rows.contains(&row));
            let kept = rows
                .map(|place| self.line(place))
                .filter(|line| line.mark != Mark::Removed);
            kept.map(|line| line.text + "\n")
                .collect::<String>()
                .trim_start_matches('\n')
                .to_owned()
        });
        let runs = runs.iter().map(|run| {
            let mut lines: Vec<Line> = run.iter().map(|&place| self.line(place)).collect();
            for changed in lines.split_mut(|line| line.mark == Mark::Same) {
                changed.sort_by_key(|line| line.mark == Mark::Added);
            }
            lines
        });
        Edit {
            path: self.file.path.clone(),
            label,
            line,
            runs: runs.collect(),
            whole_item,
        }
    }

    fn places(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.view.len()).filter(move |&place| wanted(self.view[place]))
    }

    fn mark(&self, place: usize) -> Mark {
        let row = self.view[place];
        if self.changed.contains(&row) {
            self.file.rows[row].mark
        } else {
            Mark::Same
        }
    }

    fn line(&self, place: usize) -> Line {
        let row = self.file.rows[self.view[place]];
        Line::new(self.mark(place), self.file.source(row), row.line)
    }

    fn heads(&self, part: &Part) -> Vec<usize> {
        self.places(|row| part.rows.contains(&row) && self.file.rows[row].is_head)
            .collect()
    }

    /// The line that opens the block called `name`, looking back from a part.
    fn opening(&self, name: &str, before: usize) -> Vec<usize> {
        let mut parts = self.file.parts[..before].iter().rev();
        let open = parts.find(|part| part.piece.role == Role::Open && part.piece.name == name);
        open.map(|part| self.heads(part)).unwrap_or_default()
    }

    fn change(&self, part: &Part, shown: &mut BTreeSet<usize>) -> String {
        let all = self.places(|row| part.rows.contains(&row));
        let all: Vec<usize> = all
            .skip_while(|&place| self.file.text(self.view[place]).is_empty())
            .collect();
        let changed = shown.clone();
        let is_short = all.iter().filter(|place| !changed.contains(place)).count() <= SHORT_ITEM;
        let is_near = |place: usize| {
            changed
                .iter()
                .any(|change| change.abs_diff(place) <= CONTEXT)
        };
        shown.extend(all.iter().filter(|&&place| is_short || is_near(place)));
        match (part.piece.role, part.piece.name.as_str()) {
            (Role::File, _) => "change these lines".into(),
            (_, TOP) => "change the top of the file".into(),
            (role, name) => {
                shown.extend(self.heads(part));
                let which = if role == Role::Open {
                    "the start of "
                } else {
                    ""
                };
                format!("change {which}`{name}`")
            }
        }
    }

    fn add_or_remove(&self, shown: &mut BTreeSet<usize>) -> String {
        let (file, first) = (self.file, self.parts[0]);
        let (added, removed) = (self.names(Mark::Added), self.names(Mark::Removed));
        let (start, end) = (
            shown.first().copied().unwrap_or(0),
            shown.last().copied().unwrap_or(0),
        );
        if shown.len() == self.view.len() {
            return match (added.is_empty(), removed.is_empty()) {
                (_, true) if file.old.lines.is_empty() => "create this file",
                (_, true) => "add to the file, which is now empty",
                (true, _) => "remove all that is in the file",
                _ => "replace all that is in the file",
            }
            .into();
        }
        // As when an empty `impl` gets its first method.
        if added == removed {
            return format!("change {added}");
        }
        if let Some(others) = added.strip_prefix(&format!("{removed}, ")) {
            return format!("change {removed}, and add {others}");
        }
        if !removed.is_empty() {
            let with = if added.is_empty() {
                String::new()
            } else {
                format!(" with {added}")
            };
            return format!(
                "{} {removed}{with}",
                if added.is_empty() {
                    "remove"
                } else {
                    "replace"
                }
            );
        }

        let Some(before) = (0..first).rev().find(|&part| file.has(&file.parts[part])) else {
            let next =
                (end + 1..self.view.len()).find(|&place| !file.text(self.view[place]).is_empty());
            shown.extend((0..start).chain(end..=next.unwrap_or(end)));
            return "add at the top of the file".into();
        };
        let neighbour = &file.parts[before];
        let name = &neighbour.piece.name;
        let last_line = (0..start)
            .rev()
            .find(|&place| !file.text(self.view[place]).is_empty());
        shown.extend(last_line.unwrap_or(0)..start);
        let inside = file.parts[first].piece.inside.as_ref();
        // Showing the block's closing brace makes it plain that the new item goes within.
        let after = self.view.get(end + 1);
        let closes =
            |part: &Part| part.piece.role == Role::Close && after == Some(&part.rows.start);
        if inside.is_some() && file.parts.iter().any(closes) {
            shown.insert(end + 1);
        }
        if name == TOP {
            let above = last_line.map_or("", |place| file.text(self.view[place]));
            return match above.trim_start_matches("pub ").split(' ').next() {
                Some("//!") => "add below the opening comment",
                Some("mod") => "add below the `mod` lines",
                _ => "add below the `use` lines",
            }
            .into();
        }
        shown.extend(match neighbour.piece.role {
            Role::Close => self.opening(name, before),
            _ => self.heads(neighbour),
        });
        match (neighbour.piece.role, inside) {
            (Role::Open, _) => format!("add at the start of `{name}`"),
            (_, Some(block)) => {
                format!(
                    "add inside `{block}`, after `{}`",
                    name.rsplit("::").next().unwrap_or(name)
                )
            }
            (_, None) => format!("add after `{name}`"),
        }
    }

    /// "`a`, `b` and `c`": the outermost items that this edit adds, or removes.
    fn names(&self, mark: Mark) -> String {
        let parts = self.parts.iter().map(|&part| &self.file.parts[part]);
        let pieces: Vec<_> = parts
            .filter(|part| part.mark == mark)
            .map(|part| &part.piece)
            .collect();
        let mut names: Vec<String> = Vec::new();
        for piece in &pieces {
            let name = if piece.name == TOP {
                "the top".into()
            } else {
                format!("`{}`", piece.name)
            };
            if !names.contains(&name)
                && !pieces
                    .iter()
                    .any(|block| Some(&block.name) == piece.inside.as_ref())
            {
                names.push(name);
            }
        }
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }
}
