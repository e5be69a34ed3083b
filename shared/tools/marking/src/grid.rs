//! A CSV file that we wrote and that a spreadsheet may have saved since, cell for cell.

use anyhow::{Context, Result, ensure};

const SEPARATORS: [u8; 3] = *b",;\t";
const UTF16: [u8; 2] = [0xff, 0xfe];

pub struct Grid {
    /// Any title above the headings.
    above: Vec<Vec<String>>,
    pub headings: Vec<String>,
    /// Each is at least as long as the headings.
    pub rows: Vec<Vec<String>>,
    separator: u8,
    is_utf16: bool,
}

impl Grid {
    pub fn new(headings: Vec<String>) -> Grid {
        Grid {
            above: Vec::new(),
            headings,
            rows: Vec::new(),
            separator: b',',
            is_utf16: false,
        }
    }

    /// Reads the table whose headings include all of `wanted`.
    pub fn parse(bytes: &[u8], wanted: &[&str]) -> Result<Grid> {
        ensure!(
            !bytes.starts_with(b"PK\x03\x04"),
            "it is a spreadsheet's own file. Save it as CSV"
        );
        let text = files::decode_text(bytes).context("it is not text. Save it as CSV")?;
        let with = |separator: u8| {
            let mut reader = csv::ReaderBuilder::new();
            reader.has_headers(false).flexible(true);
            let reader = reader.delimiter(separator).from_reader(text.as_bytes());
            let cells = |record: csv::StringRecord| record.iter().map(str::to_owned).collect();
            let mut above: Vec<Vec<String>> = reader.into_records().flatten().map(cells).collect();
            let has_all = |row: &Vec<String>| wanted.iter().all(|it| position(row, it).is_some());
            let mut rows = above.split_off(above.iter().position(has_all)?);
            let headings = rows.remove(0);
            for row in &mut rows {
                row.resize(row.len().max(headings.len()), String::new());
            }
            Some(Grid {
                above,
                headings,
                rows,
                separator,
                is_utf16: bytes.starts_with(&UTF16),
            })
        };
        SEPARATORS.into_iter().find_map(with).with_context(|| {
            let wanted = wanted.join("` and `");
            format!("it needs the headings `{wanted}`, each in a cell of its own")
        })
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        position(&self.headings, heading)
    }

    /// What a row says under a heading, which is nothing if there is no such column.
    pub fn cell<'a>(&self, row: &'a [String], heading: &str) -> &'a str {
        self.column(heading).map_or("", |at| text(&row[at]))
    }

    /// Writes it with the separator that it had, in an encoding that holds every name.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut builder = csv::WriterBuilder::new();
        builder.terminator(csv::Terminator::CRLF).flexible(true);
        let builder = builder.delimiter(self.separator);
        let mut writer = builder.from_writer(Vec::from("\u{feff}"));
        for row in self.above.iter().chain([&self.headings]).chain(&self.rows) {
            writer.write_record(row)?;
        }
        let text = String::from_utf8(writer.into_inner()?)?;
        Ok(match self.is_utf16 {
            true => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            false => text.into(),
        })
    }
}

fn position(row: &[String], heading: &str) -> Option<usize> {
    row.iter()
        .position(|cell| cell.trim().eq_ignore_ascii_case(heading))
}

/// A cell without the spaces round it, or the `'` that keeps it from being a formula.
pub fn text(cell: &str) -> &str {
    let cell = cell.trim();
    let guarded = cell.strip_prefix('\'');
    let guarded = guarded.filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    guarded.unwrap_or(cell)
}

/// Parses a number that has a point or a comma for its decimals.
pub fn number(cell: &str) -> Option<f64> {
    let number = cell.trim().replace(',', ".").parse::<f64>().ok();
    number.filter(|number| number.is_finite())
}
