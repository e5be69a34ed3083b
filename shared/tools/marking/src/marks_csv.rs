//! The marks as a spreadsheet.

use anyhow::Result;

use crate::csv_writer::table;
use crate::record::Ruling;
use crate::row::Row;
use crate::score::figure;

/// The columns before the rules.
pub const FIRST: [&str; 4] = ["name", "status", "passed", "total"];
/// The columns after the rules. Those up to `notes` are released, and keep their places.
pub const LAST: [&str; 8] = [
    "mark",
    "id",
    "unseen",
    "notes",
    "late",
    "held",
    "automatic",
    "key",
];

pub fn csv(rules: &[&str], rows: &[Row], out_of: Option<f64>, has_ids: bool) -> Result<Vec<u8>> {
    let is_wanted = |heading: &str| match heading {
        "mark" | "automatic" => out_of.is_some(),
        "id" => has_ids,
        _ => true,
    };
    let bit = |is_so: bool| u8::from(is_so).to_string();
    let mark = |share: Option<f64>| Some(figure(share? * out_of?));
    let cells = |row: &Row| {
        let project = row.project();
        let passed = project.map_or(0, |project| project.passed());
        let total = project.map_or(rules.len(), |project| project.rules.len());
        let mut cells = vec![row.name.clone(), row.status()];
        cells.extend([passed, total].map(|number| number.to_string()));
        cells.extend(rules.iter().map(|rule| match row.ruling(rule) {
            // The work was marked before there was such a rule.
            None if row.has_work() => String::new(),
            ruling => bit(ruling == Some(&Ruling::Holds)),
        }));
        let last = [
            mark(row.share()),
            Some(row.id.clone()),
            project.and_then(|project| project.passed_unseen).map(bit),
            Some(row.notes(out_of)),
            Some(bit(row.is_late)),
            Some(bit(row.is_held())),
            mark(row.automatic()),
            Some(row.key.to_string()),
        ];
        let last = LAST.iter().zip(last).filter(|(it, _)| is_wanted(it));
        cells.extend(last.map(|(_, cell)| cell.unwrap_or_default()));
        cells
    };
    let headings = FIRST.iter().chain(rules);
    let headings = headings.chain(LAST.iter().filter(|heading| is_wanted(heading)));
    let headings = headings.map(|heading| heading.to_string()).collect();
    table([headings].into_iter().chain(rows.iter().map(cells)))
}
