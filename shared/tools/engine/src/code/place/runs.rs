//! Makes a "Break it" change in a learner's own text, or takes it back.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::code::tokens::tokens;

/// One listing.
#[derive(Deserialize)]
pub struct Change {
    pub path: String,
    pub runs: Vec<Run>,
}

/// Lines that a listing shows together, as they are before the change and after it.
#[derive(Deserialize)]
pub struct Run {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// Each file's text, by its path.
pub type Texts = BTreeMap<String, String>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Toggle {
    /// Whether the files have the changes now.
    pub is_made: bool,
    /// The files as they are the other way.
    pub texts: Texts,
}

/// Returns `None` if the files have neither the old lines nor the new ones.
pub fn toggle(changes: &[Change], texts: &Texts) -> Option<Toggle> {
    let made = apply(changes.iter(), texts, |run| (&run.before, &run.after));
    let undone = apply(changes.iter().rev(), texts, |run| (&run.after, &run.before));
    // If one version's lines are among the other's, both are found. The longer is the true one.
    let runs = changes.iter().flat_map(|change| &change.runs);
    let old_lines: usize = runs.clone().map(|run| run.before.len()).sum();
    let new_lines: usize = runs.map(|run| run.after.len()).sum();
    let is_made = undone.is_some() && (made.is_none() || new_lines > old_lines);
    let texts = if is_made { undone } else { made }?;
    Some(Toggle { is_made, texts })
}

/// `versions` gives a run's lines to find, and the lines to put in their place.
fn apply<'a>(
    changes: impl Iterator<Item = &'a Change>,
    texts: &Texts,
    versions: fn(&Run) -> (&Vec<String>, &Vec<String>),
) -> Option<Texts> {
    let mut texts = texts.clone();
    for change in changes {
        let text = texts.get_mut(&change.path)?;
        let mut lines: Vec<&str> = text.split('\n').collect();
        let mut from = 0;
        for (old, new) in change.runs.iter().map(versions) {
            let place = locate(&lines, from, old)?;
            from = place.end;
            if old != new {
                from = place.start + new.len();
                lines.splice(place, new.iter().map(String::as_str));
            }
        }
        *text = lines.join("\n");
    }
    Some(texts)
}

/// The first lines from `from` on that are `run`, whatever their spacing or comments.
fn locate(lines: &[&str], from: usize, run: &[String]) -> Option<Range<usize>> {
    let code = |line: &str| super::code(&tokens(line, true)).concat();
    let run: Vec<String> = run.iter().map(|line| code(line)).collect();
    let lines: Vec<String> = lines.iter().map(|line| code(line)).collect();
    let wanted: Vec<&String> = run.iter().filter(|line| !line.is_empty()).collect();
    let spare_above = run.iter().position(|line| !line.is_empty())?;
    let spare_below = run.iter().rev().position(|line| !line.is_empty())?;
    let rows = Vec::from_iter((from..lines.len()).filter(|&row| !lines[row].is_empty()));
    let is_run = |rows: &&[usize]| rows.iter().zip(&wanted).all(|(&a, &b)| lines[a] == *b);
    let rows = rows.windows(wanted.len()).find(is_run)?;
    let start = rows[0];
    let end = rows[rows.len() - 1] + 1;
    // The comments and empty lines at the run's ends are part of it, where the file has them too.
    let above = lines[from..start].iter().rev().take(spare_above);
    let below = lines[end..].iter().take(spare_below);
    let above = above.take_while(|line| line.is_empty()).count();
    let below = below.take_while(|line| line.is_empty()).count();
    Some(start - above..end + below)
}
