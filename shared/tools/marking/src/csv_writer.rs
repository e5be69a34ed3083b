//! Writing CSV that a spreadsheet opens as it was meant.

use anyhow::Result;

pub const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];

/// A table in which every cell stays text.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let guarded = |row: Vec<String>| row.iter().map(|cell| as_text(cell)).collect();
    unguarded_table(rows.into_iter().map(guarded))
}

/// UTF-8 with a byte-order mark, which is what makes Excel read accents properly. The caller
/// passes each cell through [`as_text`], unless a gradebook must get it back unchanged.
pub fn unguarded_table(rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let builder = builder.terminator(csv::Terminator::CRLF);
    let mut sheet = builder.from_writer(Vec::from("\u{feff}"));
    for row in rows {
        sheet.write_record(row)?;
    }
    Ok(sheet.into_inner()?)
}

/// Puts `'` before anything that a spreadsheet would take for a formula. Where the comma is the
/// decimal mark, a cell can also begin after a semicolon.
pub fn as_text(cell: &str) -> String {
    // Moodle writes a dash for "never".
    if cell == "-" || cell.starts_with('-') && cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return cell.to_owned();
    }
    let parts = cell.split(';').map(|part| {
        let start = part.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(FORMULA_STARTS);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    parts.collect::<Vec<_>>().join(";")
}
