//! A student's changes to the starting code.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use engine::folder::Files;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, ChangeTag};

/// These two keep the record and the report of a large class small.
const MAX_BYTES: usize = 64 << 10;
const MAX_LINE_LENGTH: usize = 300;

#[derive(Serialize, Deserialize)]
pub struct Diff {
    /// The name of the starting code.
    pub from: String,
    /// How many lines were added or removed.
    pub changed: usize,
    /// Each line opens with `+`, `-`, a space, or `@` for a heading.
    pub text: String,
}

impl Diff {
    /// Compares line by line, since the code need not parse.
    pub fn new(from: &str, old: &Files, new: &Files) -> Diff {
        let deadline = Some(Instant::now() + Duration::from_secs(2));
        let mut diff = Diff {
            from: from.to_owned(),
            changed: 0,
            text: String::new(),
        };
        for path in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let old = String::from_utf8_lossy(old.get(path).map_or(&[], Vec::as_slice));
            let new = String::from_utf8_lossy(new.get(path).map_or(&[], Vec::as_slice));
            let old: Vec<&str> = old.lines().collect();
            let new: Vec<&str> = new.lines().collect();
            let edits =
                similar::capture_diff_slices_deadline(Algorithm::Patience, &old, &new, deadline);
            for (index, group) in similar::group_diff_ops(edits, 3).iter().enumerate() {
                diff.add('@', if index == 0 { path } else { "…" });
                for change in group.iter().flat_map(|edit| edit.iter_changes(&old, &new)) {
                    let sign = match change.tag() {
                        ChangeTag::Equal => ' ',
                        ChangeTag::Insert => '+',
                        ChangeTag::Delete => '-',
                    };
                    diff.changed += usize::from(sign != ' ');
                    diff.add(sign, change.value());
                }
            }
        }
        if diff.text.len() >= MAX_BYTES {
            diff.text += "@(the rest is left out)\n";
        }
        diff
    }

    fn add(&mut self, sign: char, line: &str) {
        if self.text.len() < MAX_BYTES {
            self.text.push(sign);
            self.text.extend(line.chars().take(MAX_LINE_LENGTH));
            self.text.push('\n');
        }
    }
}

#[test]
fn a_huge_change_is_counted_whole_and_kept_short() {
    let line = "x".repeat(1000) + "\n";
    let new = Files::from([("src/a.rs".into(), line.repeat(2000).into())]);
    let diff = Diff::new("nothing", &Files::new(), &new);
    assert_eq!(diff.changed, 2000);
    assert!(diff.text.len() < MAX_BYTES + 400 && diff.text.ends_with("left out)\n"));
}
