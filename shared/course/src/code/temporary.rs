//! Code that a page has the reader type for a while, and that the step does not have.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::changes::FileChanges;
use super::edit::Edit;
use super::pick::{self, Pick};
use super::{Source, find, imports, select};

/// Where temporary code goes.
pub enum Place<'a> {
    File,
    /// An item as the reader has it or, if they have none, where the step puts it.
    Item(&'a str),
    /// The step's own version of an item, whatever the reader has.
    StepsItem(&'a str),
    After(&'a str),
}

pub enum Code<'a> {
    /// All that is to stand in the place.
    Whole(&'a str),
    /// Pairs of text to find in the place, and what it becomes.
    Replace(Vec<(String, String)>),
}

impl FileChanges {
    /// Puts temporary code in the reader's file. What is left to show is then all that differs
    /// between that file and the step's, so showing it takes the temporary code out again.
    pub fn rewrite(&mut self, place: &Place, code: &Code) -> Result<Vec<Edit>> {
        self.change_to(self.clone().rewritten(place, code)?)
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

    fn change_to(&mut self, text: String) -> Result<Vec<Edit>> {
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

    fn rewritten(mut self, place: &Place, code: &Code) -> Result<String> {
        let mut span = match *place {
            Place::File => 0..self.rows.iter().filter(|row| row.is_present()).count(),
            Place::Item(name) | Place::StepsItem(name) => {
                let parts = self
                    .parts_named(name)
                    .context("for an item of your own, use `after=ITEM`")?;
                if self.span(&parts).is_none() || matches!(place, Place::StepsItem(_)) {
                    let pending = parts.iter().flat_map(|&part| self.pending_rows(part));
                    let mut rows: BTreeSet<usize> = pending.collect();
                    pick::choose_braces(&self, &mut rows);
                    rows.into_iter().for_each(|row| self.rows[row].done = true);
                }
                self.span(&parts)
                    .with_context(|| format!("`{name}` has gone"))?
            }
            Place::After(name) => {
                let span = self.span(&self.parts_named(name)?);
                span.with_context(|| format!("the reader does not have `{name}` here"))?
            }
        };
        let current = self.current();
        let mut lines: Vec<&str> = current.split_inclusive('\n').collect();
        let old = lines[span.clone()].concat();
        let mut new = match code {
            Code::Whole(code) => {
                indented(code, &old[..old.len() - old.trim_start_matches(' ').len()])
            }
            Code::Replace(pairs) => pairs
                .iter()
                .try_fold(old, |text, (old, new)| find::replace(&text, old, new))?,
        };
        if matches!((place, code), (Place::After(_), Code::Whole(_))) {
            span.start = span.end;
            new.insert(0, '\n');
        }
        lines.splice(span, [new.as_str()]);
        Ok(lines.concat())
    }

    fn parts_named(&self, name: &str) -> Result<Vec<usize>> {
        let pieces: Vec<_> = self.parts.iter().map(|part| &part.piece).collect();
        select::find(&pieces, name)
    }

    /// The lines of the reader's file that these parts cover, if the reader has any of them.
    fn span(&self, parts: &[usize]) -> Option<Range<usize>> {
        let present = (0..self.rows.len()).filter(|&row| self.rows[row].is_present());
        let lines = present.enumerate().filter(|(_, row)| {
            !self.text(*row).is_empty() && parts.iter().any(|&it| self.parts[it].rows.contains(row))
        });
        let lines: Vec<usize> = lines.map(|(line, _)| line).collect();
        Some(*lines.first()?..lines.last()? + 1)
    }
}

/// Code with `margin` in place of its own.
fn indented(code: &str, margin: &str) -> String {
    let lines = || code.trim_matches('\n').lines().map(str::trim_end);
    let filled = lines().filter(|line| !line.is_empty());
    let own = filled
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min();
    let line = |line: &str| match line {
        "" => "\n".to_owned(),
        _ => format!("{margin}{}\n", &line[own.unwrap_or(0)..]),
    };
    lines().map(line).collect()
}
