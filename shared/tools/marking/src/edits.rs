//! Finding the marks and comments that a teacher has typed into the outputs.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::decision::{Decision, Given};
use crate::gradebook::FilledUpload;
use crate::grid::{self, Grid, number};
use crate::marks_csv::{FIRST, LAST};
use crate::record::{Cells, Table, digest};

/// A row that is not as we wrote it.
pub struct Edit {
    /// As in [`Table::rows`].
    pub row: String,
    pub name: String,
    /// A mark that was cleared, or that is no number, is taken as one to hold back.
    pub typed: Decision,
}

impl Table {
    pub fn of_marks(bytes: &[u8], out_of: Option<f64>) -> Result<Table> {
        let grid = Grid::parse(bytes, &FIRST)?;
        let is_a_rules = |cell: &str| ["0", "1"].contains(&cell);
        let rules = grid.column("total").unwrap_or_default()..grid.column("notes").unwrap_or(0);
        let mut rows = BTreeMap::new();
        for row in &grid.rows {
            let mut text = Vec::new();
            for (at, cell) in row.iter().map(|cell| grid::text(cell)).enumerate() {
                let heading = grid.headings.get(at).map_or("", |heading| heading.trim());
                let is_ours = FIRST.contains(&heading)
                    || (LAST.contains(&heading) && heading != "notes")
                    || (rules.contains(&at) && is_a_rules(cell));
                text.extend((!is_ours && !cell.is_empty()).then_some(cell));
            }
            let cells = Cells {
                name: grid.cell(row, "name").to_owned(),
                mark: grid.cell(row, "mark").to_owned(),
                text: text.join(" "),
            };
            let key = Some(grid.cell(row, "key")).filter(|key| !key.is_empty());
            rows.insert(key.unwrap_or(&cells.name).to_owned(), cells);
        }
        Ok(Table { out_of, rows })
    }

    pub fn of_upload(bytes: &[u8]) -> Table {
        let Some(upload) = FilledUpload::parse(bytes) else {
            return Table::default();
        };
        let rows = upload.rows.into_iter().map(|row| {
            let cells = Cells {
                name: row.name,
                mark: row.mark,
                text: row.comment,
            };
            (row.id, cells)
        });
        Table {
            out_of: upload.out_of,
            rows: rows.collect(),
        }
    }

    /// The rows with a mark or some text that none of the `written` tables had there.
    pub fn edits(&self, written: &[&Table]) -> Vec<Edit> {
        let empty = Cells::default();
        let mut edits = Vec::new();
        for (row, now) in &self.rows {
            let versions = written.iter().filter_map(|table| table.rows.get(row));
            let mut versions: Vec<&Cells> = versions.collect();
            if versions.is_empty() {
                versions.push(&empty);
            }
            let mut typed = Decision::default();
            if !versions
                .iter()
                .any(|old| is_same_mark(&old.mark, &now.mark))
            {
                let share = number(&now.mark).zip(self.out_of);
                let share = share.map(|(mark, max)| Given::Share(mark / max));
                typed.mark = Some(share.unwrap_or(Given::Hold));
            }
            if !versions
                .iter()
                .any(|old| is_same_text(&old.text, &now.text))
            {
                let without = |text: String, old: &&Cells| text.replacen(&old.text, "", 1);
                typed.comment = versions
                    .iter()
                    .fold(now.text.clone(), without)
                    .trim()
                    .into();
            }
            if typed != Decision::default() {
                edits.push(Edit {
                    row: row.clone(),
                    name: now.name.clone(),
                    typed,
                });
            }
        }
        edits
    }
}

fn is_same_mark(old: &str, now: &str) -> bool {
    old == now || (number(old).is_some() && number(old) == number(now))
}

/// A spreadsheet writes a question mark for each letter that its encoding lacks.
fn is_same_text(old: &str, now: &str) -> bool {
    let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    old == now || (now.contains('?') && plain(old) == plain(now))
}

/// It is the same however an editor has saved the text.
pub fn text_digest(bytes: &[u8]) -> u32 {
    digest(files::decode_text(bytes).as_deref().map(str::trim))
}
