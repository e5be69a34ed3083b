//! Records of what a learner has done.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::names;
use crate::repo::Repo;

/// In the checkout. It covers all of the learner's projects.
const FILE: &str = ".done";

/// A file in which each line is a name: `step/NAME`, `turn/STEP/FUNCTION`, `challenge/NAME` or
/// `exercise/NAME`. The book's pages use the same names.
pub struct Record(PathBuf);

impl Record {
    pub fn at(path: PathBuf) -> Record {
        Record(path)
    }

    pub fn of_course(repo: &Repo) -> Record {
        Record(repo.records.join(FILE))
    }

    pub fn all(&self) -> BTreeSet<String> {
        let text = checker::check::read_text(&self.0).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    /// If the folder is read-only, nothing is remembered, and that is no error.
    pub fn set(&self, name: String, is_done: bool) {
        let mut all = self.all();
        let has_changed = if is_done {
            all.insert(name)
        } else {
            all.remove(&name)
        };
        if has_changed {
            let text: String = all.iter().map(|name| format!("{name}\n")).collect();
            let _ = files::write_whole(&self.0, text.as_bytes());
        }
    }

    /// "Done: 3 steps, 7 turns without our code." It is empty if nothing is.
    pub fn summary(&self) -> String {
        let all = self.all();
        let mut counts = Vec::new();
        for kind in ["step", "turn", "exercise", "challenge"] {
            let count = all.iter().filter(|it| it.starts_with(kind)).count();
            let more = if kind == "turn" {
                " without our code"
            } else {
                ""
            };
            if count > 0 {
                counts.push(names::count(count, kind) + more);
            }
        }
        if counts.is_empty() {
            return String::new();
        }
        format!("Done: {}.", counts.join(", "))
    }
}
