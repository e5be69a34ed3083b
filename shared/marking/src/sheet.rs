//! The marks as a spreadsheet, and names that are safe as files.

use std::collections::BTreeSet;

use anyhow::Result;
use checker::check::Check;

use crate::class::Row;
use crate::score::figure;

/// The columns up to the last rule's are released, and keep their places. New ones go after them.
pub fn csv(checks: &[Check], rows: &[Row], out_of: Option<f64>, has_ids: bool) -> Result<Vec<u8>> {
    let mut headings = vec!["name", "status", "passed", "total"];
    headings.extend(checks.iter().map(|check| check.name.as_str()));
    headings.extend(out_of.map(|_| "mark"));
    headings.extend(has_ids.then_some("id"));
    headings.extend(["unseen", "notes"]);
    let bit = |is_so: bool| u8::from(is_so).to_string();
    let cells = |row: &Row| {
        let mark = &row.mark;
        let mut cells = vec![row.name.clone(), mark.status().to_owned()];
        cells.extend([mark.passed(), checks.len()].map(|number| number.to_string()));
        cells.extend((0..checks.len()).map(|check| bit(mark.holds(check))));
        cells.extend(out_of.map(|most| {
            row.share
                .map_or(String::new(), |share| figure(share * most))
        }));
        cells.extend(has_ids.then(|| row.id.clone()));
        cells.push(
            mark.unseen
                .as_ref()
                .map_or(String::new(), |all| bit(all.is_ok())),
        );
        cells.push(row.notes());
        cells
    };
    let headings = headings.into_iter().map(str::to_owned).collect();
    table([headings].into_iter().chain(rows.iter().map(cells)))
}

/// UTF-8 with a byte-order mark, which is what makes Excel read accents properly.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let builder = builder.terminator(csv::Terminator::CRLF);
    let mut sheet = builder.from_writer(Vec::from("\u{feff}"));
    for row in rows {
        sheet.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(sheet.into_inner()?)
}

/// Puts `'` before anything that a spreadsheet would take for a formula. Where the comma is the
/// decimal mark, a cell can also begin after a semicolon.
fn as_text(cell: &str) -> String {
    // Moodle writes a dash for "never".
    if cell == "-" || cell.starts_with('-') && cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return cell.to_owned();
    }
    let parts = cell.split(';').map(|part| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    parts.collect::<Vec<_>>().join(";")
}

/// Hands out names that differ from each other, even where capitals count for nothing.
#[derive(Default)]
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn unique(&mut self, wanted: &str) -> String {
        let name = |copy| match copy {
            1 => wanted.to_owned(),
            _ => format!("{wanted} ({copy})"),
        };
        let free = (1..)
            .map(name)
            .find(|name| self.0.insert(name.to_lowercase()));
        free.expect("the numbers never end")
    }

    /// A file's name, less its extension, that any system accepts.
    pub fn file(&mut self, wanted: &str) -> String {
        const MOST_BYTES: usize = 150;
        let name = wanted.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let name = &name[..name.floor_char_boundary(MOST_BYTES)];
        let stem = name.split('.').next().unwrap_or_default().to_uppercase();
        let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
        self.unique(&format!("{}{name}", if is_device { "_" } else { "" }))
    }
}
