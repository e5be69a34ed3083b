//! The class's table of marks: a row for each project, under the name on the class list.

use std::collections::{BTreeMap, BTreeSet};

use crate::decision::Decision;
use crate::download::Owner;
use crate::gradebook::{ClassList, Match, Student, match_all};
use crate::key::Key;
use crate::names::{Names, list_names, printable, row_name};
use crate::record::{Handin, Likeness, digest};
use crate::row::{Row, Source};

#[derive(Default)]
pub struct Class<'a> {
    pub rows: Vec<Row<'a>>,
    /// What a person must settle about whose the work is, and about the sheet of decisions.
    pub queries: Vec<String>,
    /// A line for each set of students whose code is the same.
    copies: Vec<String>,
}

/// Whose each submission is.
pub fn match_handins(handins: &[Handin], list: &ClassList) -> Vec<Match> {
    let owners: Vec<&Owner> = handins.iter().map(|handin| &handin.owner).collect();
    let settle = |(handin, found): (&Handin, Match)| {
        let is_listed = |student: &Student| {
            student.name == handin.owner.name && student.ids.first() == Some(&handin.listed_id)
        };
        let listed = list.students.iter().position(is_listed);
        listed.map_or(found, |place| Match::Students(vec![place]))
    };
    let matches = match_all(&owners, list);
    handins.iter().zip(matches).map(settle).collect()
}

impl<'a> Class<'a> {
    pub fn new(handins: &'a [Handin], list: Option<&ClassList>) -> Class<'a> {
        let matches = list.map(|list| match_handins(handins, list));
        let students = list.map_or(&[][..], |list| &list.students);
        let mut class = Class::default();
        for (index, handin) in handins.iter().enumerate() {
            let found = matches.as_ref().map(|matches| &matches[index]);
            class.add_submission(handin, found, students);
        }
        for (place, student) in students.iter().enumerate() {
            if !class.rows.iter().any(|row| row.student == Some(place)) {
                class.add_absent(place, student, matches.as_deref().unwrap_or_default());
            }
        }
        class
            .rows
            .sort_by_key(|row| row.student.unwrap_or(usize::MAX));
        let mut names = Names::default();
        let mut keys = BTreeSet::new();
        for row in &mut class.rows {
            row.name = names.unique(&row.name);
            while !keys.insert(row.key) {
                row.key = row.key.next();
            }
        }
        class.note_copies();
        class
    }

    /// Adds a row for each project and each of its authors. With no class list, `found` is `None`.
    fn add_submission(&mut self, handin: &'a Handin, found: Option<&Match>, students: &[Student]) {
        let owner = &handin.owner;
        let query = found.and_then(|found| match_query(found, students));
        let line = |query| printable(&format!("{}: {query}", owner.name));
        self.queries.extend(query.iter().map(line));
        let authors = match found {
            Some(Match::Students(places)) => places.iter().copied().map(Some).collect(),
            _ => vec![None],
        };
        for project in &handin.projects {
            for &student in &authors {
                let (name, id) = match student {
                    Some(at) => (&students[at].name, main_id(&students[at])),
                    None => (&owner.name, handin.id()),
                };
                self.rows.push(Row {
                    name: row_name(name, &project.place),
                    student,
                    id: id.to_owned(),
                    key: Key::new(digest([name, id]), project.digest),
                    owner: digest([&owner.name, handin.id()]),
                    source: Source::Work(handin, project),
                    is_late: owner.is_late || student.is_some_and(|at| students[at].is_late),
                    decision: Decision::default(),
                    class_notes: query.iter().cloned().collect(),
                });
            }
        }
    }

    /// Adds the row of a student on the list to whom no work was matched.
    fn add_absent(&mut self, place: usize, student: &Student, matches: &[Match]) {
        let may_be_theirs =
            |found: &Match| matches!(found, Match::Ambiguous(all) if all.contains(&place));
        let source = if matches.iter().any(may_be_theirs) {
            Source::Ambiguous
        } else {
            Source::Missing
        };
        let person = digest([&student.name, main_id(student)]);
        self.rows.push(Row {
            name: printable(&student.name),
            student: Some(place),
            id: main_id(student).to_owned(),
            key: Key::new(person, Some(0)),
            owner: person,
            source,
            is_late: false,
            decision: Decision::default(),
            class_notes: Vec::new(),
        });
    }

    /// The row that counts for a student on the list, unless their projects' marks differ.
    pub fn row_of(&self, student: usize) -> Option<&Row<'a>> {
        let theirs = self.rows.iter().filter(|row| row.student == Some(student));
        // The teacher's choice comes first. Without one, a mark that is held back holds the rest.
        let rank = |row: &Row| {
            let has_mark = row.share().is_some();
            let is_chosen = has_mark && row.decision.mark.is_some();
            (is_chosen, row.is_held(), has_mark)
        };
        let best = theirs.clone().map(rank).max()?;
        let mut rows = theirs.filter(|row| rank(row) == best);
        let first = rows.next()?;
        rows.all(|row| row.share() == first.share())
            .then_some(first)
    }

    /// The names of the rows that pass a test.
    pub fn named(&self, test: impl Fn(&Row<'a>) -> bool) -> Vec<String> {
        let rows = self.rows.iter().filter(|row| test(row));
        rows.map(|row| row.name.clone()).collect()
    }

    /// All that a person should settle before the marks are complete, as lines.
    pub fn to_look_into(&self, out_of: Option<f64>) -> Vec<String> {
        let mut lines = self.queries.clone();
        let mut undecided = BTreeSet::new();
        for row in &self.rows {
            let queries = row.queries(out_of).into_iter();
            lines.extend(queries.map(|query| printable(&format!("{}: {query}", row.name))));
            if row
                .student
                .is_some_and(|at| self.row_of(at).is_none() && undecided.insert(at))
            {
                let names = self.named(|other| other.student == row.student);
                lines.push(format!(
                    "{}: Several projects have different marks, so none is uploaded. \
                     Give or accept a mark for just one",
                    list_names(&names, "and")
                ));
            }
        }
        let counts = self.rows.iter().map(|row| row.decision.scores.len());
        let most = counts.max().unwrap_or_default();
        let unscored = self.named(|row| {
            let is_automatic = row.share().is_some() && row.given().is_none();
            is_automatic && row.decision.scores.len() < most
        });
        if !unscored.is_empty() {
            let names = list_names(&unscored, "and");
            lines.push(format!(
                "{names}: Not scored on all that you scored others on"
            ));
        }
        lines.extend(self.copies.iter().cloned());
        lines
    }

    /// Notes each row whose code is the handout, our answer, or the same as someone else's.
    fn note_copies(&mut self) {
        let mut alike: BTreeMap<Likeness, Vec<usize>> = BTreeMap::new();
        for (at, row) in self.rows.iter().enumerate() {
            let likeness = row.project().map(|project| project.likeness);
            alike
                .entry(likeness.unwrap_or_default())
                .or_default()
                .push(at);
        }
        alike.remove(&Likeness::Unknown);
        for (likeness, rows) in alike {
            let mut names = Vec::new();
            for &at in &rows {
                let row = &self.rows[at];
                let others = rows.iter().map(|&other| &self.rows[other]);
                let others = others.filter(|other| !other.has_same_author(row));
                let others: Vec<String> = others.map(|other| other.name.clone()).collect();
                let row = &mut self.rows[at];
                if likeness == Likeness::StartingCode {
                    row.class_notes.push("The starting code, unchanged".into());
                    continue;
                }
                if !others.is_empty() {
                    let others = list_names(&others, "and");
                    row.class_notes
                        .push(format!("The same changes as {others}"));
                }
                if likeness == Likeness::OurAnswer {
                    let note = "Our answer, except for comments, spacing and names";
                    row.class_notes.push(note.into());
                }
                if likeness == Likeness::OurAnswer || !others.is_empty() {
                    names.push(row.name.clone());
                }
            }
            let what = match likeness {
                _ if names.is_empty() => continue,
                Likeness::OurAnswer => "The same code as our answer, which typing along also gives",
                _ => "The same changes as each other",
            };
            let names = names.join("; ");
            self.copies
                .push(format!("{names}: {what}. This holds no mark back"));
        }
    }
}

fn main_id(student: &Student) -> &str {
    student.ids.first().map_or("", String::as_str)
}

/// What the teacher must settle about whose a submission is, if anything.
fn match_query(found: &Match, students: &[Student]) -> Option<String> {
    let label = |&place: &usize| match students[place].ids.first() {
        Some(id) => format!("{} ({id})", students[place].name),
        None => students[place].name.clone(),
    };
    match found {
        Match::Students(_) => None,
        Match::NoOne => Some("Matches no one on the class list".into()),
        Match::Ambiguous(places) => {
            let names: Vec<String> = places.iter().map(label).collect();
            Some(format!(
                "Ambiguous: it may be by {}",
                list_names(&names, "or")
            ))
        }
    }
}
