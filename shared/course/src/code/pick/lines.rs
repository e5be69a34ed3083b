//! Takes some lines out of an item's changes, and leaves the rest for later.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::brackets;
use crate::code::align::{Mark, Row};
use crate::code::changes::FileChanges;

/// Stands between the two ends of a range of lines.
const THROUGH: &str = " ... ";

type Rows = BTreeSet<usize>;

/// The changes in `parts` that `only` names, or all if it is empty, less those that `except` names.
pub fn choose(
    file: &mut FileChanges,
    parts: &Rows,
    only: &[&str],
    except: &[&str],
) -> Result<Rows> {
    let pairs = parts.iter().flat_map(|&part| pair_up(file, part)).collect();
    let rows = parts.iter().flat_map(|&part| file.parts[part].rows.clone());
    let scope = Scope {
        file,
        rows: rows.collect(),
        pairs,
    };
    let mut chosen = Rows::new();
    if only.is_empty() {
        chosen.extend(scope.pending());
    }
    for text in only {
        chosen.extend(scope.named(text)?);
    }
    for text in except {
        chosen = &chosen - &scope.named(text)?;
    }
    chosen.retain(|&row| file.rows[row].mark == Mark::Removed || !file.text(row).is_empty());
    ensure!(!chosen.is_empty(), "`except` leaves nothing to show");
    for &part in parts {
        scope.add_frames(part, &mut chosen);
    }
    Ok(chosen)
}

struct Scope<'a> {
    file: &'a FileChanges,
    rows: Vec<usize>,
    /// Each removed row that becomes an added one, which is the next.
    pairs: Rows,
}

impl Scope<'_> {
    fn pending(&self) -> impl Iterator<Item = usize> {
        let rows = self.rows.iter().copied();
        rows.filter(|&row| self.file.rows[row].is_pending())
    }

    /// The row that has this line of the new version.
    fn row_of(&self, line: usize) -> Option<usize> {
        let is_it = |row: Row| row.mark != Mark::Removed && row.line == line;
        self.rows
            .iter()
            .copied()
            .find(|&row| is_it(self.file.rows[row]))
    }

    fn is_paired(&self, row: usize) -> bool {
        row > 0 && self.pairs.contains(&(row - 1))
    }

    /// The first and last rows of the statement that begins on a row. A line that the reader has
    /// in another form, such as a function's first, stands for itself alone.
    fn reach(&self, row: usize) -> (usize, usize) {
        let Row { mark, line, .. } = self.file.rows[row];
        let stands_alone = self.is_paired(row) && self.file.text(row - 1).ends_with('{');
        if mark != Mark::Added || stands_alone || !self.file.path.ends_with(".rs") {
            return (row, row);
        }
        let lines = brackets::statement(&self.file.new.lines, line);
        let [first, last] =
            [lines.start(), lines.end()].map(|&end| self.row_of(end).unwrap_or(row));
        (first, last)
    }

    fn named(&self, text: &str) -> Result<Rows> {
        let has = |row: &usize, text: &str| self.file.text(*row).contains(text);
        let spans: Vec<(usize, usize)> = match text.split_once(THROUGH) {
            None => self
                .pending()
                .filter(|row| has(row, text))
                .map(|row| self.reach(row))
                .collect(),
            Some((from, to)) => {
                let mut rows = self.pending().chain(self.rows.iter().copied());
                let first = rows.find(|row| has(row, from));
                let first = first.with_context(|| format!("no line here contains `{from}`"))?;
                let last = self.rows.iter().find(|&row| *row > first && has(row, to));
                let last =
                    last.with_context(|| format!("no line after `{from}` contains `{to}`"))?;
                vec![(self.reach(first).0, self.reach(*last).1)]
            }
        };
        let is_within = |row: &usize| {
            spans
                .iter()
                .any(|(first, last)| (first..=last).contains(&row))
        };
        let mut rows: Rows = self.pending().filter(is_within).collect();
        ensure!(
            !rows.is_empty(),
            "no changed line that is left to show contains `{text}`"
        );
        for &old in &self.pairs {
            if rows.contains(&old) || rows.contains(&(old + 1)) {
                rows.extend([old, old + 1]);
            }
        }
        Ok(rows)
    }

    /// A line brings the new brackets that it stands in: its function's, say, or an `if`'s.
    fn add_frames(&self, part: usize, chosen: &mut Rows) {
        let (file, part) = (self.file, &self.file.parts[part]);
        let is_new = |&row: &usize| file.rows[row].mark == Mark::Added && !file.rows[row].done;
        let inner = chosen.range(part.rows.clone()).copied().filter(is_new);
        for row in inner
            .filter(|_| file.path.ends_with(".rs"))
            .collect::<Vec<_>>()
        {
            let within = part.piece.lines.clone();
            for (first, frame) in brackets::frames(&file.new.lines, within, file.rows[row].line) {
                let is_head = first == part.piece.head && file.has(part);
                let opener = self.row_of(first).filter(is_new);
                if !is_head && opener.is_some_and(|row| !self.is_paired(row)) {
                    let rows = frame.into_iter().filter_map(|line| self.row_of(line));
                    chosen.extend(rows.filter(is_new));
                }
            }
        }
    }
}

/// Puts each removed line just before the added line that it becomes, so that either change can be
/// made alone and leave the lines in order. Returns the removed rows that have such a partner.
fn pair_up(file: &mut FileChanges, part: usize) -> Vec<usize> {
    let pending: Vec<usize> = file.pending_rows(part).collect();
    let mut pairs = Vec::new();
    for run in pending.chunk_by(|a, b| a + 1 == *b) {
        let (old, new): (Vec<usize>, Vec<usize>) = run
            .iter()
            .partition(|&&row| file.rows[row].mark == Mark::Removed);
        let like = |i: usize, j: usize| likeness(file.text(old[i]), file.text(new[j]));
        // best[i][j] is the most likeness to be had from the lines that begin at those two.
        let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
        for i in (0..old.len()).rev() {
            for j in (0..new.len()).rev() {
                let paired = best[i + 1][j + 1] + like(i, j);
                best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
            }
        }
        let (mut i, mut j, mut order) = (0, 0, Vec::new());
        while i < old.len() || j < new.len() {
            let takes_old = i < old.len() && best[i][j] == best[i + 1][j];
            let takes_new = !takes_old && best[i][j] == best[i][j + 1];
            if !takes_old && !takes_new {
                pairs.push(run[0] + order.len());
            }
            if !takes_new {
                order.push(file.rows[old[i]]);
                i += 1;
            }
            if !takes_old {
                order.push(file.rows[new[j]]);
                j += 1;
            }
        }
        file.rows[run[0]..][..order.len()].copy_from_slice(&order);
    }
    pairs
}

/// How much of two lines is a common start or end, in hundredths. Under half counts as nothing.
fn likeness(a: &str, b: &str) -> usize {
    let (a, b) = (a.trim().as_bytes(), b.trim().as_bytes());
    let is_same = |(a, b): &(&u8, &u8)| a == b;
    let start = a.iter().zip(b).take_while(is_same).count();
    let end = a
        .iter()
        .rev()
        .zip(b.iter().rev())
        .take_while(is_same)
        .count();
    let common = (start + end).min(a.len()).min(b.len());
    let share = 200 * common / (a.len() + b.len()).max(1);
    if share < 50 { 0 } else { share }
}

/// Adds the empty lines that will stand between two lines of code, and any that are all that is left.
pub fn choose_empty_lines(file: &FileChanges, parts: &Rows, chosen: &mut Rows) {
    for &part in parts {
        let left = file.pending_rows(part).filter(|row| !chosen.contains(row));
        let (empty, code): (Vec<usize>, Vec<usize>) =
            left.partition(|&row| file.text(row).is_empty());
        if chosen.range(file.parts[part].rows.clone()).next().is_none() {
            continue;
        }
        for row in empty {
            let stays = |row: &usize| file.rows[*row].is_present() != chosen.contains(row);
            let above = (0..row).rev().find(stays);
            let below = (row + 1..file.rows.len()).find(stays);
            let parts_code = above.zip(below).is_some_and(|(above, below)| {
                let (over, under) = (file.text(above), file.text(below).trim_start());
                (chosen.contains(&above) || chosen.contains(&below))
                    && !(over.is_empty() || over.ends_with(['{', '[', '(']))
                    && !(under.is_empty() || under.starts_with(['}', ']', ')']))
            });
            if code.is_empty() || (parts_code && file.rows[row].mark == Mark::Added) {
                chosen.insert(row);
            }
        }
    }
}
