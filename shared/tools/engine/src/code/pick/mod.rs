//! Chooses which of a file's changes a page has asked for.

mod brackets;
mod lines;
mod pairs;

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use super::align::{Mark, Part, Row};
use super::changes::FileChanges;
use super::consecutive_runs;
use super::outline::Role;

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
    let parts = requested_parts(file, names)?;
    let by_line = pick.filter(|pick| !pick.only.is_empty() || !pick.except.is_empty());
    let mut chosen = match by_line {
        Some(pick) => lines::choose(file, &parts, &pick.only, &pick.except)?,
        None => parts
            .iter()
            .flat_map(|&part| file.pending_rows(part))
            .collect(),
    };
    if let Some(text) = pick.and_then(|pick| pick.with) {
        let rows: Vec<usize> = chosen.into_iter().collect();
        chosen = consecutive_runs(&rows)
            .filter(|run| run.iter().any(|&row| file.text(row).contains(text)))
            .flatten()
            .copied()
            .collect();
        ensure!(
            !chosen.is_empty(),
            "no changed line that is left to show contains `{text}`"
        );
    }
    choose_braces(file, &mut chosen);
    if by_line.is_some() {
        for part in parts {
            lines::choose_empty_lines(file, part, &mut chosen);
        }
    }
    Ok(chosen)
}

/// The parts that the names stand for. Each name must have something left to show.
fn requested_parts(file: &FileChanges, names: &[String]) -> Result<BTreeSet<usize>> {
    let mut groups = Vec::new();
    for name in names {
        let what = format!("`{name}` in {}", file.path);
        groups.push((what, file.parts_named(name)?));
    }
    if names.is_empty() {
        groups.push((file.path.clone(), (0..file.parts.len()).collect()));
    }
    for (what, parts) in &groups {
        ensure_pending(file, parts, what)?;
    }
    Ok(groups.into_iter().flat_map(|(_, parts)| parts).collect())
}

/// Fails, saying why, if these parts have nothing left to show. `what` names them.
fn ensure_pending(file: &FileChanges, parts: &[usize], what: &str) -> Result<()> {
    let rows: Vec<&Row> = parts
        .iter()
        .flat_map(|&part| &file.rows[file.parts[part].rows.clone()])
        .collect();
    if rows.iter().any(|row| row.is_pending()) {
        Ok(())
    } else if file.is_rewritten {
        bail!("the reader already has {what} as the step has it")
    } else if rows.iter().any(|row| row.done) {
        bail!("the page has already shown every change to {what}")
    } else {
        bail!("this step does not change {what}; `quote` can show it")
    }
}

/// A new block's braces come with its first item, and an old block's go with its last.
pub(super) fn choose_braces(file: &FileChanges, chosen: &mut BTreeSet<usize>) {
    for (open, block) in file.parts.iter().enumerate().rev() {
        if block.piece.role != Role::Open || block.mark == Mark::Same {
            continue;
        }
        let is_close = |part: &Part| {
            part.piece.role == Role::Close
                && part.piece.name == block.piece.name
                && part.mark == block.mark
        };
        let Some(close) = (open..file.parts.len()).find(|&i| is_close(&file.parts[i])) else {
            continue;
        };
        let rows: Vec<usize> = (open + 1..close)
            .flat_map(|part| file.pending_rows(part))
            .filter(|&row| file.rows[row].mark == block.mark)
            .collect();
        let picked = rows.iter().filter(|row| chosen.contains(row)).count();
        if picked > 0 && (block.mark == Mark::Added || picked == rows.len()) {
            chosen.extend(file.pending_rows(open).chain(file.pending_rows(close)));
        }
    }
}
