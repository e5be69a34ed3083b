//! Temporary code: what a page has the reader type for a while, and the step does not have.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::changes::FileChanges;
use super::edit::Edit;
use super::pick::{self, Pick};
use super::{Source, find, imports, indent_width, reindent};

/// Where temporary code goes.
pub enum Place<'a> {
    File,
    /// An item as the reader has it or, if they have none, where the step puts it.
    Item(&'a str),
    /// The step's own version of an item, whatever the reader has.
    StepsItem(&'a str),
    After(&'a str),
}

/// What the temporary code is.
pub enum Code {
    /// All that is to stand in the place.
    Whole(String),
    /// Pairs of text to find in the place, and what it becomes.
    Replace(Vec<(String, String)>),
}

impl FileChanges {
    /// Puts temporary code in the reader's file. What is left to show is then all that differs
    /// between that file and the step's, so showing it takes the temporary code out again.
    pub fn rewrite(&mut self, place: &Place, code: &Code) -> Result<Vec<Edit>> {
        self.change_to(self.clone().text_with(place, code)?)
    }

    /// As `show`, but leaves some names out of the `use` lines, to be shown later.
    pub fn show_without(
        &mut self,
        items: &[String],
        pick: &Pick,
        names: &str,
    ) -> Result<Vec<Edit>> {
        let mut draft = self.clone();
        draft.show(items, Some(pick))?;
        self.change_to(imports::without(&draft.current(), names)?)
    }

    /// Makes `text` the reader's file, and returns the edits that lead to it.
    pub fn change_to(&mut self, text: String) -> Result<Vec<Edit>> {
        let old = self.current();
        ensure!(text != old, "this changes nothing");
        let parse = |text: &str| match text {
            "" => Ok(Arc::default()),
            _ => Source::parse(&self.path, text),
        };
        let old = parse(&old).context("the reader's file must be whole before temporary code")?;
        let new = parse(&text).context("with this temporary code, the file is not Rust")?;
        let edits = FileChanges::new(&self.path, old, new.clone(), false).show(&[], None)?;
        *self = FileChanges::new(&self.path, new, self.new.clone(), self.is_deleted);
        self.is_rewritten = true;
        Ok(edits)
    }

    /// The reader's file, with temporary code in it.
    fn text_with(mut self, place: &Place, code: &Code) -> Result<String> {
        let mut range = self.prepare_place(place)?;
        let current = self.current();
        let mut lines: Vec<&str> = current.split_inclusive('\n').collect();
        let old = lines[range.clone()].concat();
        let mut new = match code {
            Code::Whole(code) => reindent(code, indent_width(&old)),
            Code::Replace(pairs) => pairs
                .iter()
                .try_fold(old, |text, (from, to)| find::replace(&text, from, to))?,
        };
        if matches!((place, code), (Place::After(_), Code::Whole(_))) {
            range.start = range.end;
            new.insert(0, '\n');
        }
        lines.splice(range, [new.as_str()]);
        Ok(lines.concat())
    }

    /// Gives the reader the step's version of an item, if the place needs that. Returns the lines
    /// of the reader's file that the place covers.
    fn prepare_place(&mut self, place: &Place) -> Result<Range<usize>> {
        match *place {
            Place::File => Ok(0..self.present_rows().count()),
            Place::Item(name) | Place::StepsItem(name) => {
                let parts = self
                    .parts_named(name)
                    .context("for an item of your own, use `after=ITEM`")?;
                if self.line_range(&parts).is_none() || matches!(place, Place::StepsItem(_)) {
                    let pending = parts.iter().flat_map(|&part| self.pending_rows(part));
                    let mut rows: BTreeSet<usize> = pending.collect();
                    pick::choose_braces(self, &mut rows);
                    for row in rows {
                        self.rows[row].done = true;
                    }
                }
                self.line_range(&parts)
                    .with_context(|| format!("`{name}` has gone"))
            }
            Place::After(name) => self
                .line_range(&self.parts_named(name)?)
                .with_context(|| format!("the reader does not have `{name}` here")),
        }
    }

    /// The lines of the reader's file that these parts cover, if the reader has any of them.
    fn line_range(&self, parts: &[usize]) -> Option<Range<usize>> {
        let is_covered = |row: &usize| {
            let is_in_part = |&part: &usize| self.parts[part].rows.contains(row);
            !self.text(*row).is_empty() && parts.iter().any(is_in_part)
        };
        let rows: Vec<usize> = self.present_rows().collect();
        let first = rows.iter().position(is_covered)?;
        let last = rows.iter().rposition(is_covered)?;
        Some(first..last + 1)
    }
}
