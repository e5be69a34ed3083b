//! Chooses single lines of an item's changes, for a directive's `only=` and `except=`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::brackets;
use super::pairs::pair_up;
use crate::code::align::{Mark, Row};
use crate::code::changes::FileChanges;

/// Stands between the two ends of a range of lines.
const RANGE_SEPARATOR: &str = " ... ";

/// The changes in `parts` that `only` names, or all if it is empty, less those that `except` names.
pub fn choose(
    file: &mut FileChanges,
    parts: &BTreeSet<usize>,
    only: &[&str],
    except: &[&str],
) -> Result<BTreeSet<usize>> {
    let pairs = parts.iter().flat_map(|&part| pair_up(file, part)).collect();
    let rows = parts.iter().flat_map(|&part| file.parts[part].rows.clone());
    let finder = RowFinder {
        file,
        rows: rows.collect(),
        pairs,
    };
    let mut chosen = BTreeSet::new();
    if only.is_empty() {
        chosen.extend(finder.pending_rows());
    }
    for pattern in only {
        chosen.extend(finder.matching(pattern)?);
    }
    for pattern in except {
        chosen = &chosen - &finder.matching(pattern)?;
    }
    chosen.retain(|&row| file.rows[row].mark == Mark::Removed || !file.text(row).is_empty());
    ensure!(!chosen.is_empty(), "`except` leaves nothing to show");
    if file.is_rust() {
        for &part in parts {
            finder.choose_enclosing(part, &mut chosen);
        }
    }
    Ok(chosen)
}

/// Searches the rows of the items that a directive names.
struct RowFinder<'a> {
    file: &'a FileChanges,
    rows: Vec<usize>,
    /// Each removed row that becomes an added one, which is the next.
    pairs: BTreeSet<usize>,
}

impl RowFinder<'_> {
    fn pending_rows(&self) -> impl Iterator<Item = usize> {
        let rows = self.rows.iter().copied();
        rows.filter(|&row| self.file.rows[row].is_pending())
    }

    /// The row that has this line of the new version.
    fn row_of(&self, line: usize) -> Option<usize> {
        self.rows.iter().copied().find(|&index| {
            let row = self.file.rows[index];
            row.mark != Mark::Removed && row.line == line
        })
    }

    /// Whether a row is the new form of the removed row above it.
    fn is_replacement(&self, row: usize) -> bool {
        row > 0 && self.pairs.contains(&(row - 1))
    }

    /// The rows of the statement that begins on a row. A line that the reader has in another form,
    /// such as a function's first, stands for itself alone.
    fn statement_rows(&self, row: usize) -> RangeInclusive<usize> {
        let Row { mark, line, .. } = self.file.rows[row];
        let stands_alone = self.is_replacement(row) && self.file.text(row - 1).ends_with('{');
        if mark != Mark::Added || stands_alone || !self.file.is_rust() {
            return row..=row;
        }
        let lines = brackets::statement(&self.file.new.lines, line);
        let first = self.row_of(*lines.start()).unwrap_or(row);
        let last = self.row_of(*lines.end()).unwrap_or(row);
        first..=last
    }

    /// The rows from the statement that contains `from` to the next that contains `to`.
    fn range_rows(&self, from: &str, to: &str) -> Result<RangeInclusive<usize>> {
        // A changed line is preferred to an unchanged one.
        let first = self
            .pending_rows()
            .chain(self.rows.iter().copied())
            .find(|&row| self.file.text(row).contains(from))
            .with_context(|| format!("no line here contains `{from}`"))?;
        let last = self
            .rows
            .iter()
            .find(|&&row| row > first && self.file.text(row).contains(to))
            .with_context(|| format!("no line after `{from}` contains `{to}`"))?;
        Ok(*self.statement_rows(first).start()..=*self.statement_rows(*last).end())
    }

    /// The pending rows that `TEXT` or `FIRST ... LAST` names, each with its partner.
    fn matching(&self, pattern: &str) -> Result<BTreeSet<usize>> {
        let ranges = match pattern.split_once(RANGE_SEPARATOR) {
            Some((from, to)) => vec![self.range_rows(from, to)?],
            None => self
                .pending_rows()
                .filter(|&row| self.file.text(row).contains(pattern))
                .map(|row| self.statement_rows(row))
                .collect(),
        };
        let mut rows: BTreeSet<usize> = self
            .pending_rows()
            .filter(|row| ranges.iter().any(|range| range.contains(row)))
            .collect();
        ensure!(
            !rows.is_empty(),
            "no changed line that is left to show contains `{pattern}`"
        );
        for &old in &self.pairs {
            if rows.contains(&old) || rows.contains(&(old + 1)) {
                rows.extend([old, old + 1]);
            }
        }
        Ok(rows)
    }

    /// A line brings the new brackets that it stands in: its function's, say, or an `if`'s.
    fn choose_enclosing(&self, part: usize, chosen: &mut BTreeSet<usize>) {
        let file = self.file;
        let part = &file.parts[part];
        let is_new = |&row: &usize| file.rows[row].mark == Mark::Added && !file.rows[row].done;
        let inner_lines: Vec<usize> = chosen
            .range(part.rows.clone())
            .filter(|row| is_new(row))
            .map(|&row| file.rows[row].line)
            .collect();
        for inner in inner_lines {
            let within = part.piece.lines.clone();
            for statement in brackets::enclosing_statements(&file.new.lines, within, inner) {
                let is_begun = statement.first_line == part.piece.head && file.reader_has(part);
                let opener = self.row_of(statement.first_line).filter(is_new);
                if !is_begun && opener.is_some_and(|row| !self.is_replacement(row)) {
                    let lines = statement.required_lines.into_iter();
                    chosen.extend(lines.filter_map(|line| self.row_of(line)).filter(is_new));
                }
            }
        }
    }
}

/// Adds a part's empty lines that will stand between lines of code, or that are all that is left.
pub fn choose_empty_lines(file: &FileChanges, part: usize, chosen: &mut BTreeSet<usize>) {
    if chosen.range(file.parts[part].rows.clone()).next().is_none() {
        return;
    }
    let (empty, code): (Vec<usize>, Vec<usize>) = file
        .pending_rows(part)
        .filter(|row| !chosen.contains(row))
        .partition(|&row| file.text(row).is_empty());
    for row in empty {
        let is_added = file.rows[row].mark == Mark::Added;
        if code.is_empty() || (is_added && separates_code(file, row, chosen)) {
            chosen.insert(row);
        }
    }
}

/// Whether an empty line would stand beside a chosen line, with code above and below it.
fn separates_code(file: &FileChanges, row: usize, chosen: &BTreeSet<usize>) -> bool {
    let will_be_present = |row: &usize| file.rows[*row].is_present() != chosen.contains(row);
    let Some(above) = (0..row).rfind(will_be_present) else {
        return false;
    };
    let Some(below) = (row + 1..file.rows.len()).find(will_be_present) else {
        return false;
    };
    let text_above = file.text(above);
    let text_below = file.text(below).trim_start();
    let is_code_above = !text_above.is_empty() && !text_above.ends_with(['{', '[', '(']);
    let is_code_below = !text_below.is_empty() && !text_below.starts_with(['}', ']', ')']);
    is_code_above && is_code_below && (chosen.contains(&above) || chosen.contains(&below))
}
