//! Matching each submission to the student on the list who handed it in. Nothing is guessed.

pub(super) mod groups;

use groups::{Groups, has_id, has_name};

use super::list::{ClassList, Student};
use super::normalize::{normalized, without_accents, words};
use crate::download::{Owner, System};

/// Students are given by their places on the list.
#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    /// One student, or all of a group.
    Students(Vec<usize>),
    Ambiguous(Vec<usize>),
    NoOne,
}

/// The ways of running a name's words together, starting from each: `janedoe` and `doejane`.
fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    let from = |at| [&words[at..], &words[..at]].concat().concat();
    (0..words.len()).map(from).collect()
}

/// Whether some words in a row, in a file's name, spell `wanted`.
fn spells(name: &[String], wanted: &str) -> bool {
    let mut runs = (1..=name.len()).flat_map(|length| name.windows(length));
    runs.any(|run| run.concat() == wanted)
}

/// The students that a name fits, by the surest way in which it fits any.
fn by_name(owner: &Owner, students: &[Student]) -> Match {
    let exact = normalized(&owner.name);
    if exact.is_empty() {
        return Match::NoOne;
    }
    let plain = words(&without_accents(&owner.name));
    let plainly = |student: &Student| spellings(&without_accents(&student.name));
    let ids = |student: &Student| -> Vec<String> {
        let logins = student.ids.iter().flat_map(|id| id.split('@').next());
        logins
            .chain(student.ids.iter().map(String::as_str))
            .map(normalized)
            .collect()
    };
    // A spreadsheet drops the zeros from the front of a number.
    let is_id =
        |id: &String, word: &str| id.trim_start_matches('0') == word.trim_start_matches('0');
    // A system's names are whole. One that a student typed may have more in it.
    let is_typed = owner.id.is_none();
    let is_inside = |id: &String| {
        id.len() >= 4 && (spells(&plain, id) || plain.iter().any(|word| is_id(id, word)))
    };
    let ways: [&dyn Fn(&Student) -> bool; 4] = [
        &|student| is_typed && ids(student).iter().any(|id| is_id(id, &exact)),
        &|student| spellings(&student.name).contains(&exact),
        &|student| plainly(student).contains(&plain.concat()),
        &|student| is_typed && plainly(student).iter().any(|name| spells(&plain, name)),
    ];
    let named = ways
        .iter()
        .map(|way| positions(students, way))
        .find(|found| !found.is_empty());
    let numbered = positions(students, &|student| {
        is_typed && ids(student).iter().any(is_inside)
    });
    let is_part = |student: &Student| {
        let theirs = words(&without_accents(&student.name));
        !plain.is_empty() && plain.iter().all(|word| theirs.contains(word))
    };
    let partly_named = positions(students, &is_part);
    match named {
        Some(named) => agreed(named, numbered),
        None if !numbered.is_empty() => agreed(numbered, Vec::new()),
        None if partly_named.len() > 1 => Match::Ambiguous(partly_named),
        None => Match::NoOne,
    }
}

/// The one student that two clues both point to. An empty second clue says nothing.
fn agreed(mut first: Vec<usize>, second: Vec<usize>) -> Match {
    let is_in_both = |at: &usize| second.is_empty() || second.contains(at);
    let both: Vec<usize> = first.iter().copied().filter(is_in_both).collect();
    if both.len() == 1 {
        return Match::Students(both);
    }
    first.extend(second);
    first.sort();
    first.dedup();
    Match::Ambiguous(first)
}

fn positions<T>(items: &[T], fit: &dyn Fn(&T) -> bool) -> Vec<usize> {
    (0..items.len()).filter(|&at| fit(&items[at])).collect()
}

/// The group that handed this in. Two of Moodle's groups may have the same name, and then the
/// list cannot tell their members apart.
fn by_group(owner: &Owner, owners: &[&Owner], groups: &Groups) -> Option<Match> {
    let found = groups.named_by(owner)?;
    let is_a_namesake = |other: &&Owner| match (&owner.id, &other.id) {
        (Some((System::Moodle, ours)), Some((_, theirs))) => {
            ours != theirs && owner.name == other.name
        }
        _ => false,
    };
    Some(match found {
        Match::Students(members) if owners.iter().any(is_a_namesake) => Match::Ambiguous(members),
        found => found,
    })
}

/// Whether the number on some work from Moodle may be a group's, though this student has it too.
fn may_be_a_groups_number(owner: &Owner, student: &Student, list: &ClassList) -> bool {
    let Some(worksheet) = &list.worksheet else {
        return false;
    };
    // In blind marking, all the work has the name "Participant".
    let identifier = student.row.get(worksheet.identifier);
    let blind_name = normalized(identifier.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_theirs = has_name(student, owner) || normalized(&owner.name).ends_with(&blind_name);
    !student.groups.is_empty() && !is_theirs
}

fn by_id(owner: &Owner, list: &ClassList, has_groups: bool) -> Option<Match> {
    let (system, _) = owner.id.as_ref()?;
    let found = positions(&list.students, &|student| has_id(student, owner));
    if found.is_empty() {
        return None;
    }
    if list.system == Some(*system) {
        let is_doubtful = may_be_a_groups_number(owner, &list.students[found[0]], list);
        return Some(match (is_doubtful, has_groups) {
            (false, _) => Match::Students(found),
            (true, false) => Match::Ambiguous(found),
            (true, true) => Match::NoOne,
        });
    }
    // A list from elsewhere may use the same numbers for other people.
    Some(match by_name(owner, &list.students) {
        Match::Students(named) | Match::Ambiguous(named) => agreed(found, named),
        // Moodle's number is the assignment's own, so no other list can know it.
        Match::NoOne if *system == System::Moodle => Match::NoOne,
        Match::NoOne => Match::Students(found),
    })
}

/// A match for each owner: by group, or else by ID, or else by name.
pub fn match_all(owners: &[&Owner], list: &ClassList) -> Vec<Match> {
    let groups = Groups::new(list, owners);
    let has_groups = owners.iter().any(|owner| groups.named_by(owner).is_some());
    let by_id = |owner: &&Owner| {
        by_group(owner, owners, &groups).or_else(|| by_id(owner, list, has_groups))
    };
    let by_id: Vec<Option<Match>> = owners.iter().map(by_id).collect();
    let settle = |(owner, found): (&&Owner, &Option<Match>)| {
        if let Some(found) = found {
            return found.clone();
        }
        let system = owner.id.as_ref().map(|id| id.0);
        match by_name(owner, &list.students) {
            // The list gives that name another number, so this may be a namesake in another class.
            Match::Students(named) if system.is_some() && system == list.system => {
                let has_other_work = by_id.contains(&Some(Match::Students(named.clone())));
                if has_other_work {
                    Match::NoOne
                } else {
                    Match::Ambiguous(named)
                }
            }
            other => other,
        }
    };
    owners.iter().zip(&by_id).map(settle).collect()
}
