//! The marks as a spreadsheet.

use anyhow::Result;
use checker::check::Check;

use crate::class::Row;
use crate::score::figure;
use crate::spreadsheet::table;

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
