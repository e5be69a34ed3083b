//! The marks as a spreadsheet, and names that are safe as files.

use std::collections::BTreeSet;

use anyhow::Result;
use checker::check::Check;

use super::mark::Mark;

/// UTF-8 with a byte-order mark, which is what makes Excel read accents properly.
pub fn csv(checks: &[Check], marks: &[Mark]) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let mut sheet = builder
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    let headings = ["name", "status", "passed", "total"].into_iter();
    sheet.write_record(
        headings
            .chain(checks.iter().map(|check| &*check.name))
            .map(as_text),
    )?;
    for mark in marks {
        let mut row = vec![as_text(&mark.name), mark.status().to_owned()];
        row.extend([mark.passed(), checks.len()].map(|number| number.to_string()));
        row.extend((0..checks.len()).map(|check| u8::from(mark.holds(check)).to_string()));
        sheet.write_record(row)?;
    }
    Ok(sheet.into_inner()?)
}

/// Puts `'` before anything that a spreadsheet would take for a formula. Where the comma is the
/// decimal mark, a cell can also begin after a semicolon.
fn as_text(cell: &str) -> String {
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
