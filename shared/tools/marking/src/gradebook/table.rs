//! Reading CSV in whichever encoding and with whichever separator a spreadsheet saved it.

use anyhow::{Context, Result, ensure};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Row {
    /// In the file, counting from 1.
    pub line: u64,
    pub cells: Vec<String>,
    record: csv::StringRecord,
}

impl Row {
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A cell with its spaces and quotation marks.
    pub fn as_written(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default()
    }
}

/// The rows that have anything in them.
pub fn read(bytes: &[u8]) -> Result<Vec<Row>> {
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
        "it is a spreadsheet's own file, or a zip. Save it as CSV"
    );
    let text = files::decode_text(bytes).context("it is not text. Save it as CSV")?;
    // The right separator is the one that splits the most rows, and those most evenly.
    let evenness = |rows: &Vec<Row>| {
        let width = |row: &Row| row.cells.len();
        let as_wide = |one: &Row| rows.iter().filter(|row| width(row) == width(one)).count();
        let split = rows.iter().take(50).filter(|row| width(row) > 1);
        let best = split.map(|row| (as_wide(row), width(row))).max();
        best.filter(|(count, _)| count * 2 > rows.len())
    };
    let best = SEPARATORS.map(|separator| split(&text, separator));
    let best = best.into_iter().max_by_key(evenness);
    let best = best.filter(|rows| evenness(rows).is_some());
    Ok(best.unwrap_or_else(|| split(&text, b',')))
}

fn split(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(separator);
    let records = reader.from_reader(text.as_bytes()).into_records();
    let rows = records.flatten().map(|record| Row {
        line: record.position().map_or(0, csv::Position::line),
        cells: record.iter().map(unquote).collect(),
        record,
    });
    let is_wanted = |row: &Row| !row.cells.concat().is_empty() && !row.get(0).starts_with("sep=");
    rows.filter(is_wanted).collect()
}

/// Removes the spaces round a cell, and the `="007"` that keeps a number's zeros.
fn unquote(cell: &str) -> String {
    let cell = cell.trim().trim_matches(['\u{feff}', '\u{200b}']);
    let inner = cell.strip_prefix("=\"").or(cell.strip_prefix('"'));
    let inner = inner.and_then(|inner| inner.strip_suffix('"'));
    inner
        .filter(|inner| !inner.contains('"'))
        .unwrap_or(cell)
        .to_owned()
}

/// Parses a number that has a point or a comma for its decimals.
pub fn number(cell: &str) -> Option<f64> {
    let number = cell.replace(',', ".").parse::<f64>().ok();
    number.filter(|number| number.is_finite())
}
