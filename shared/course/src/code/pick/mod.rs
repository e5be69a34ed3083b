//! Chooses which of a file's changes a page has asked for.

mod brackets;
mod lines;

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::align::{Mark, Part};
use super::changes::FileChanges;
use super::outline::Role;
use super::select;

/// Narrows the changes to some items down to some of their lines.
#[derive(Default)]
pub struct Pick<'a> {
    /// Only the runs of changed lines that contain this.
    pub with: Option<&'a str>,
    /// Only these lines. Each is `TEXT` or `FIRST ... LAST`.
    pub only: Vec<&'a str>,
    /// All but these lines.
    pub except: Vec<&'a str>,
}

/// The rows that are left to show of the named items, or of all.
pub fn rows(
    file: &mut FileChanges,
    names: &[String],
    pick: Option<&Pick>,
) -> Result<BTreeSet<usize>> {
    let parts = parts(file, names)?;
    let by_line = pick.filter(|pick| !pick.only.is_empty() || !pick.except.is_empty());
    let mut chosen = match by_line {
        Some(pick) => lines::choose(file, &parts, &pick.only, &pick.except)?,
        None => parts.iter().flat_map(|&it| file.pending_rows(it)).collect(),
    };
    if let Some(text) = pick.and_then(|pick| pick.with) {
        let rows: Vec<usize> = chosen.into_iter().collect();
        let runs = rows.chunk_by(|a, b| a + 1 == *b);
        let runs = runs.filter(|run| run.iter().any(|&row| file.text(row).contains(text)));
        chosen = runs.flatten().copied().collect();
        ensure!(
            !chosen.is_empty(),
            "no changed line that is left to show contains `{text}`"
        );
    }
    choose_braces(file, &mut chosen);
    if by_line.is_some() {
        lines::choose_empty_lines(file, &parts, &mut chosen);
    }
    Ok(chosen)
}

/// The parts that the names stand for. Each name must have something left to show.
fn parts(file: &FileChanges, names: &[String]) -> Result<BTreeSet<usize>> {
    let pieces: Vec<_> = file.parts.iter().map(|part| &part.piece).collect();
    let mut groups = Vec::new();
    for name in names {
        let what = format!("`{name}` in {}", file.path);
        groups.push((what, select::find(&pieces, name)?));
    }
    if names.is_empty() {
        groups.push((file.path.clone(), (0..file.parts.len()).collect()));
    }
    for (what, parts) in &groups {
        let rows = || {
            parts
                .iter()
                .flat_map(|&it| &file.rows[file.parts[it].rows.clone()])
        };
        if rows().any(|row| row.is_pending()) {
            continue;
        }
        ensure!(
            !file.is_rewritten,
            "the reader already has {what} as the step has it"
        );
        ensure!(
            rows().any(|row| row.done),
            "this step does not change {what}; `quote` can show it"
        );
        bail!("the page has already shown every change to {what}");
    }
    Ok(groups.into_iter().flat_map(|(_, parts)| parts).collect())
}

/// A new block's braces come with its first item, and an old block's go with its last.
pub(super) fn choose_braces(file: &FileChanges, chosen: &mut BTreeSet<usize>) {
    for (open, block) in file.parts.iter().enumerate().rev() {
        if block.piece.role != Role::Open || block.mark == Mark::Same {
            continue;
        }
        let is_close = |part: &Part| {
            (part.piece.role, &part.piece.name, part.mark)
                == (Role::Close, &block.piece.name, block.mark)
        };
        let Some(close) = (open..file.parts.len()).find(|&i| is_close(&file.parts[i])) else {
            continue;
        };
        let items = (open + 1..close).flat_map(|part| file.pending_rows(part));
        let rows: Vec<usize> = items
            .filter(|&row| file.rows[row].mark == block.mark)
            .collect();
        let picked = rows.iter().filter(|row| chosen.contains(row)).count();
        if picked > 0 && (block.mark == Mark::Added || picked == rows.len()) {
            chosen.extend(file.pending_rows(open).chain(file.pending_rows(close)));
        }
    }
}
