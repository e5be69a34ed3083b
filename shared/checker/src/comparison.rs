//! A table of the expected state and the actual state, side by side.

use scene::{BOARD, Shown};

const DIFFERS: &str = "<- differs";
const MAX_VALUE_LENGTH: usize = 60;

/// A label, the expected value, the actual value and a mark.
type Row = [String; 4];

/// `wrong` names the fields to mark.
pub fn table(expected: &Shown, actual: &Shown, wrong: &[String]) -> String {
    let mut table = vec![row("", "expected", "yours", false)];
    for (name, ours) in &expected.fields {
        let theirs = actual.get(name);
        let is_wrong = wrong.contains(name);
        if name == BOARD {
            table.extend(board_rows(ours, theirs, is_wrong));
        } else {
            table.push(row(name, &value(ours), &value(theirs), is_wrong));
        }
    }
    let width = |column: usize| {
        let widths = table.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0)
    };
    let [a, b, c] = std::array::from_fn(width);
    let lines = table.iter().map(|[name, ours, theirs, mark]| {
        let line = format!("    {name:<a$}   {ours:<b$}   {theirs:<c$}   {mark}");
        line.trim_end().to_owned() + "\n"
    });
    lines.collect()
}

fn row(label: &str, ours: &str, theirs: &str, differs: bool) -> Row {
    let mark = if differs { DIFFERS } else { "" };
    [label, ours, theirs, mark].map(str::to_owned)
}

fn value(text: &str) -> String {
    match text {
        "" => "(none)".to_owned(),
        text => text.chars().take(MAX_VALUE_LENGTH).collect(),
    }
}

/// A run of rows that are empty in both boards becomes one row of the table.
fn board_rows(ours: &str, theirs: &str, is_wrong: bool) -> Vec<Row> {
    let ours: Vec<&str> = ours.lines().collect();
    let theirs: Vec<&str> = theirs.lines().collect();
    let pair = |index: usize| [&ours, &theirs].map(|rows| rows.get(index).copied().unwrap_or(""));
    let is_empty = |index| pair(index).concat().chars().all(|c| c == '.' || c == ' ');
    let height = ours.len().max(theirs.len());
    let mut table = Vec::new();
    let mut index = 0;
    while index < height {
        let empties = (index..height).take_while(|&it| is_empty(it)).count();
        if empties > 2 {
            let label = format!("rows {index}-{}", index + empties - 1);
            table.push(row(&label, "(empty)", "(empty)", false));
            index += empties;
            continue;
        }
        let [a, b] = pair(index);
        let differs = is_wrong && a != b;
        table.push(row(&format!("row {index}"), a, b, differs));
        if differs {
            let places = 0..a.len().max(b.len());
            let same = |at| a.as_bytes().get(at) == b.as_bytes().get(at);
            let marks: String = places.map(|at| if same(at) { ' ' } else { '^' }).collect();
            table.push(row("", &marks, &marks, false));
        }
        index += 1;
    }
    table
}
