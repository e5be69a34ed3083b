//! Writing CSV that a spreadsheet opens as it was meant.

use anyhow::Result;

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
