//! Finding the group that handed a submission in.
//!
//! Moodle names a group's work with the group's name and the group's number, which is no
//! student's. Canvas uses the group's name and one member's number.

use unicode_normalization::UnicodeNormalization;

use super::{Match, positions};
use crate::download::{Owner, System};
use crate::gradebook::list::{ClassList, Student};
use crate::gradebook::normalize::{normalized, without_accents, words};

/// The group of each student on a list, which is empty for someone who is in none.
pub struct Groups<'a> {
    students: &'a [Student],
    names: Vec<&'a str>,
}

impl<'a> Groups<'a> {
    /// Of the columns that may name the groups, this takes the one that fits the most owners.
    pub fn new(list: &'a ClassList, owners: &[&Owner]) -> Groups<'a> {
        let students = &list.students[..];
        let columns = 0..students.first().map_or(0, |first| first.groups.len());
        let candidates = columns.map(|at| Groups {
            students,
            names: students.iter().map(|one| &*one.groups[at]).collect(),
        });
        let fits = |groups: &Groups| owners.iter().flat_map(|it| groups.named_by(it)).count();
        candidates.max_by_key(fits).unwrap_or(Groups {
            students,
            names: Vec::new(),
        })
    }

    /// The members of the group that this work is named after, if there is one.
    pub fn named_by(&self, owner: &Owner) -> Option<Match> {
        let system = owner.id.as_ref().map(|(system, _)| *system);
        let members = |is_it: &dyn Fn(&str) -> bool| {
            positions(&self.names, &|name| !name.is_empty() && is_it(name))
        };
        let found = if system == Some(System::Canvas) {
            // Canvas drops the punctuation, so only the member can tell `1.11` from `11.1`.
            let alike = members(&|name| normalized(name) == normalized(&owner.name));
            match alike.iter().find(|&&at| has_id(&self.students[at], owner)) {
                Some(&member) => members(&|name| name == self.names[member]),
                None => alike,
            }
        } else {
            let wanted = as_in_a_file_name(&owner.name);
            let exact = members(&|name| as_in_a_file_name(name) == wanted);
            match exact[..] {
                [] => members(&|name| words(name) == words(&owner.name)),
                _ => exact,
            }
        };
        let name = self.names[*found.first()?];
        Some(if found.iter().all(|&at| self.names[at] == name) {
            Match::Students(found)
        } else {
            Match::Ambiguous(found)
        })
    }
}

pub fn has_id(student: &Student, owner: &Owner) -> bool {
    let id = owner.id.as_ref().map(|(_, id)| id);
    id.is_some() && student.ids.first() == id
}

/// Whether the work has this student's name on it, give or take a part, and so is no group's.
pub fn has_name(student: &Student, owner: &Owner) -> bool {
    let theirs = words(&without_accents(&student.name));
    let written = words(&without_accents(&owner.name));
    let shared = theirs.iter().filter(|word| written.contains(word)).count();
    // Canvas runs the words together.
    let run_together = matches!(owner.id, Some((System::Canvas, _)))
        && theirs.iter().all(|word| written.concat().contains(word));
    run_together || shared * 2 > theirs.len().min(written.len())
}

/// A group's name as Moodle puts it in a file's name. `R&D` becomes `Ramp;D` on the way.
fn as_in_a_file_name(name: &str) -> String {
    let name = name.replace("amp;", "").replace('_', " ");
    let is_kept = |c: &char| !r#"&<>"`|':\/"#.contains(*c);
    let name: String = name.nfc().filter(is_kept).collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
