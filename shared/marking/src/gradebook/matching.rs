//! Which student on the list handed in each submission. Nothing is guessed.

use super::list::{ClassList, Student};
use super::words::{squashed, without_accents, words};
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
fn has(name: &[String], wanted: &str) -> bool {
    let mut runs = (1..=name.len()).flat_map(|length| name.windows(length));
    runs.any(|run| run.concat() == wanted)
}

/// The students that a name fits, by the surest way in which it fits any.
fn by_name(owner: &Owner, students: &[Student]) -> Match {
    let (exact, plain) = (squashed(&owner.name), words(&without_accents(&owner.name)));
    let plainly = |student: &Student| spellings(&without_accents(&student.name));
    let ids = |student: &Student| -> Vec<String> {
        let logins = student.ids.iter().flat_map(|id| id.split('@').next());
        logins
            .chain(student.ids.iter().map(String::as_str))
            .map(squashed)
            .collect()
    };
    // A spreadsheet drops the zeros from the front of a number.
    let is_id =
        |id: &String, word: &str| id.trim_start_matches('0') == word.trim_start_matches('0');
    // A system's names are whole. One that a student typed may have more in it.
    let is_typed = owner.id.is_none();
    let is_inside = |id: &String| {
        id.len() >= 4 && (has(&plain, id) || plain.iter().any(|word| is_id(id, word)))
    };
    let ways: [&dyn Fn(&Student) -> bool; 4] = [
        &|student| is_typed && ids(student).iter().any(|id| is_id(id, &exact)),
        &|student| spellings(&student.name).contains(&exact),
        &|student| plainly(student).contains(&plain.concat()),
        &|student| is_typed && plainly(student).iter().any(|name| has(&plain, name)),
    ];
    let named = ways
        .iter()
        .map(|way| those(students, way))
        .find(|found| !found.is_empty());
    let numbered = those(students, &|student| {
        is_typed && ids(student).iter().any(is_inside)
    });
    let is_part = |student: &Student| {
        let theirs = words(&without_accents(&student.name));
        !plain.is_empty() && plain.iter().all(|word| theirs.contains(word))
    };
    match (named, those(students, &is_part)) {
        _ if exact.is_empty() => Match::NoOne,
        (Some(named), _) => agreed(named, numbered),
        (None, _) if !numbered.is_empty() => agreed(numbered, Vec::new()),
        (None, partly) if partly.len() > 1 => Match::Ambiguous(partly),
        _ => Match::NoOne,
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

fn those(students: &[Student], fit: &dyn Fn(&Student) -> bool) -> Vec<usize> {
    (0..students.len())
        .filter(|&at| fit(&students[at]))
        .collect()
}

fn by_id(owner: &Owner, list: &ClassList) -> Option<Match> {
    let is_in_it = |student: &Student| {
        !student.group.is_empty() && squashed(&student.group) == squashed(&owner.name)
    };
    let group = those(&list.students, &is_in_it);
    if !group.is_empty() {
        return Some(Match::Students(group));
    }
    let (system, id) = owner.id.as_ref()?;
    let found = those(&list.students, &|student| student.ids.first() == Some(id));
    if found.is_empty() {
        return None;
    }
    // A list from elsewhere may use the same numbers for other people.
    let is_theirs = list.system == Some(*system);
    Some(match by_name(owner, &list.students) {
        _ if is_theirs => Match::Students(found),
        Match::Students(named) | Match::Ambiguous(named) => agreed(found, named),
        // Moodle's number is the assignment's own, so no other list can know it.
        Match::NoOne if *system == System::Moodle => Match::NoOne,
        Match::NoOne => Match::Students(found),
    })
}

/// A match for each owner: by ID, or else by name.
pub fn match_all(owners: &[&Owner], list: &ClassList) -> Vec<Match> {
    let by_id: Vec<Option<Match>> = owners.iter().map(|owner| by_id(owner, list)).collect();
    let settle = |(owner, found): (&&Owner, &Option<Match>)| {
        let system = owner.id.as_ref().map(|id| id.0);
        match found
            .clone()
            .unwrap_or_else(|| by_name(owner, &list.students))
        {
            // The list gives that name another number, so this may be a namesake in another class.
            Match::Students(named)
                if found.is_none() && system.is_some() && system == list.system =>
            {
                match by_id.contains(&Some(Match::Students(named.clone()))) {
                    true => Match::NoOne,
                    false => Match::Ambiguous(named),
                }
            }
            other => other,
        }
    };
    owners.iter().zip(&by_id).map(settle).collect()
}
