//! The marks as rows: under the class list's names, and with what a teacher should look into.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::download::Owner;
use crate::gradebook::{ClassList, Match, match_all};
use crate::likeness::fingerprint;
use crate::mark::{Mark, Outcome};
use crate::marker::{Marker, WRONG_STEP};
use crate::names::Names;

const MOST_NAMES: usize = 5;

/// One submission: its owner, and each project's place within it and its mark.
pub type Marked<'a> = (&'a Owner, Vec<(String, Mark)>);

pub struct Row {
    pub name: String,
    /// The student's place on the class list.
    pub student: Option<usize>,
    pub id: String,
    /// A group's rows have the same one.
    pub mark: Rc<Mark>,
    /// Of the full mark, from 0 to 1.
    pub share: Option<f64>,
    /// For the teacher alone.
    notes: Vec<String>,
    /// Which submission it is from.
    submission: Option<usize>,
}

impl Row {
    pub fn notes(&self) -> String {
        [self.mark.all_notes(), self.notes.clone()]
            .concat()
            .join(". ")
    }

    pub fn has_work(&self) -> bool {
        self.submission.is_some()
    }
}

pub struct Class {
    pub rows: Vec<Row>,
    /// What must be settled by a person before the marks are complete.
    pub queries: Vec<String>,
}

/// A name with nothing in it that a terminal would act on.
pub fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

pub fn row_name(name: &str, place: &str) -> String {
    printable(format!("{name}/{place}").trim_end_matches('/'))
}

fn some_of(names: &[&str], joint: &str) -> String {
    match names {
        [] | [_] => names.concat(),
        [rest @ .., last] if names.len() <= MOST_NAMES => {
            format!("{} {joint} {last}", rest.join(", "))
        }
        _ => format!(
            "{} {joint} {} more",
            names[..MOST_NAMES - 1].join(", "),
            names.len() + 1 - MOST_NAMES
        ),
    }
}

impl Class {
    pub fn new(marker: &Marker, marked: Vec<Marked>, list: Option<&ClassList>) -> Class {
        let owners: Vec<&Owner> = marked.iter().map(|one| one.0).collect();
        let matches = list.map(|list| match_all(&owners, list));
        let students = list.map_or(&[][..], |list| &list.students);
        let mut class = Class {
            rows: Vec::new(),
            queries: Vec::new(),
        };
        for (at, (owner, projects)) in marked.into_iter().enumerate() {
            let mut notes = Vec::from_iter(owner.is_late.then(|| "Late".to_owned()));
            let mut query = |note: String| {
                class
                    .queries
                    .push(printable(&format!("{}: {note}", owner.name)));
                notes.push(note);
                vec![None]
            };
            let authors = match matches.as_ref().map(|matches| &matches[at]) {
                None => vec![None],
                Some(Match::Students(places)) => places.iter().copied().map(Some).collect(),
                Some(Match::NoOne) => query("Matches no one on the class list".into()),
                Some(Match::Ambiguous(places)) => {
                    let label = |&place: &usize| match students[place].ids.first() {
                        Some(id) => format!("{} ({id})", students[place].name),
                        None => students[place].name.clone(),
                    };
                    let names: Vec<String> = places.iter().map(label).collect();
                    let names: Vec<&str> = names.iter().map(String::as_str).collect();
                    query(format!("Ambiguous: it may be by {}", some_of(&names, "or")))
                }
            };
            for (place, mark) in projects {
                let mark = Rc::new(mark);
                let is_a_query =
                    |note: &&String| !mark.was_marked() || note.starts_with(WRONG_STEP);
                for note in mark.all_notes().iter().filter(is_a_query) {
                    let name = row_name(&owner.name, &place);
                    class.queries.push(format!("{name}: {}", printable(note)));
                }
                for &student in &authors {
                    let listed = student.map(|place| &students[place]);
                    let id =
                        listed.map_or(owner.id.as_ref().map(|id| &id.1), |one| one.ids.first());
                    class.rows.push(Row {
                        name: row_name(listed.map_or(&owner.name, |one| &one.name), &place),
                        student,
                        id: id.cloned().unwrap_or_default(),
                        share: marker.share(&mark),
                        mark: mark.clone(),
                        notes: notes.clone(),
                        submission: Some(at),
                    });
                }
            }
        }
        for (place, student) in students.iter().enumerate() {
            let may_be =
                |found: &Match| matches!(found, Match::Ambiguous(all) if all.contains(&place));
            let outcome = match matches.iter().flatten().any(may_be) {
                true => Outcome::Ambiguous,
                false => Outcome::Missing,
            };
            if !class.rows.iter().any(|row| row.student == Some(place)) {
                class.rows.push(Row {
                    name: printable(&student.name),
                    student: Some(place),
                    id: student.ids.first().cloned().unwrap_or_default(),
                    mark: Rc::new(Mark::without_code(outcome)),
                    share: None,
                    notes: Vec::new(),
                    submission: None,
                });
            } else if class.row_of(place).is_none() {
                let query = "Several projects have different marks, so none is uploaded";
                class
                    .queries
                    .push(printable(&format!("{}: {query}", student.name)));
            }
        }
        class
            .rows
            .sort_by_key(|row| row.student.unwrap_or(usize::MAX));
        let mut names = Names::default();
        for row in &mut class.rows {
            row.name = names.unique(&row.name);
        }
        class.note_copies(marker);
        class
    }

    /// The row that counts for a student on the list. There is none if their projects' marks differ.
    pub fn row_of(&self, student: usize) -> Option<&Row> {
        let theirs = || {
            self.rows
                .iter()
                .filter(move |row| row.student == Some(student))
        };
        let mut marked = theirs().filter(|row| row.share.is_some());
        match marked.next() {
            Some(first) => marked.all(|row| row.share == first.share).then_some(first),
            None => theirs().next(),
        }
    }

    fn note_copies(&mut self, marker: &Marker) {
        let untouched = marker
            .handouts
            .each_ref()
            .map(|one| fingerprint(&one.mark.code));
        let ours = fingerprint(&marker.answer);
        let mut alike: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (at, row) in self
            .rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.mark.was_marked())
        {
            alike
                .entry(fingerprint(&row.mark.code))
                .or_default()
                .push(at);
        }
        for (code, rows) in alike {
            for &at in &rows {
                let (row, mut notes) = (&self.rows[at], Vec::new());
                let is_anothers = |other: &&Row| {
                    other.submission != row.submission
                        && (row.student.is_none() || other.student != row.student)
                };
                let others = rows
                    .iter()
                    .map(|&other| &self.rows[other])
                    .filter(is_anothers);
                let others: Vec<&str> = others.map(|other| other.name.as_str()).collect();
                if untouched.contains(&code) {
                    notes.push("The starting code, unchanged".into());
                } else if !others.is_empty() {
                    notes.push(format!("The same changes as {}", some_of(&others, "and")));
                }
                notes.extend(
                    (code == ours).then(|| "Our answer, but for comments and spacing".into()),
                );
                self.rows[at].notes.extend(notes);
            }
        }
    }
}
