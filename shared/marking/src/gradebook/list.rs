//! A class list, Moodle's grading worksheet, or Canvas's gradebook export.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::table::{self, Row};
use super::words::squashed;
use crate::download::System;

/// Headings, without their spaces and capitals.
const WHOLE_NAME: &str = "name fullname student studentname pupil pupilname learner students names";
const FIRST_NAME: &str = "firstname first givenname givennames forename forenames firstnames";
const LAST_NAME: &str = "lastname last surname familyname";
const IDS: &str = "id studentid userid idnumber studentnumber studentno pupilid identifier \
                   sisuserid sisloginid username login githubusername email emailaddress";

pub struct Student {
    pub name: String,
    /// The first is the list's main one. Logins and email addresses count.
    pub ids: Vec<String>,
    /// The Moodle group that hands work in for them, if any.
    pub group: String,
    pub(super) row: Row,
}

pub struct ClassList {
    pub system: Option<System>,
    pub students: Vec<Student>,
    pub(super) headings: Vec<String>,
    /// Canvas's row of what each assignment is out of.
    pub(super) points: Option<Row>,
}

impl ClassList {
    pub fn read(path: &Path) -> Result<ClassList> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        ClassList::parse(&bytes?).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8]) -> Result<ClassList> {
        let mut rows = table::read(bytes)?;
        let headings = take_headings(&mut rows)?;
        rows.retain(|row| row.cells != headings);
        let mut list = ClassList {
            system: None,
            students: Vec::new(),
            headings,
            points: None,
        };
        let first = list.headings.iter().position(|heading| !heading.is_empty());
        let first = list.column("identifier").or(first).unwrap_or(0);
        let participants = rows
            .iter()
            .filter(|row| participant(row.get(first)).is_some());
        if participants.count() * 2 > rows.len() && list.headings.len() > 4 {
            list.system = Some(System::Moodle);
        } else if ["id", "sisloginid", "section"]
            .iter()
            .all(|name| list.column(name).is_some())
        {
            list.system = Some(System::Canvas);
        }
        let whole = match list.system {
            Some(System::Moodle) => list.column(WHOLE_NAME).or(Some(first + 1)),
            _ => list.column(WHOLE_NAME),
        };
        let names = match (list.column(FIRST_NAME), list.column(LAST_NAME), whole) {
            (Some(first), Some(last), _) => vec![first, last],
            // "Name" beside "Surname" is the first name.
            (None, Some(last), Some(name)) if squashed(&list.headings[name]) == "name" => {
                vec![name, last]
            }
            (_, _, Some(whole)) => vec![whole],
            (first, last, None) => first.or(last).or(list.column(IDS)).into_iter().collect(),
        };
        let ids: Vec<usize> = IDS
            .split_whitespace()
            .flat_map(|id| list.column(id))
            .collect();
        let group = list
            .column("group")
            .filter(|_| list.system == Some(System::Moodle));
        for row in rows {
            let name: Vec<&str> = names
                .iter()
                .flat_map(|&at| row.get(at).split_whitespace())
                .collect();
            let mut name = name.join(" ");
            let id = |&at: &usize| row.get(at).trim_end_matches(".0").to_owned();
            let mut ids: Vec<String> = ids.iter().map(id).collect();
            ids.retain(|id| !squashed(id).is_empty());
            if list.system == Some(System::Canvas)
                && ids.is_empty()
                && !name.is_empty()
                && list.students.is_empty()
            {
                list.points = Some(row);
                continue;
            } else if list.system == Some(System::Moodle) {
                let Some(id) = participant(row.get(first)) else {
                    continue;
                };
                ids.retain(|other| other != row.get(first));
                ids.insert(0, id.to_owned());
                // Marking is blind, so there are no names.
                if list.column("identifier").is_some() && list.column(WHOLE_NAME).is_none() {
                    name = row.get(first).to_owned();
                }
            }
            let is_a_footer =
                name.starts_with('#') || ["total", "totals"].contains(&&*squashed(&name));
            if is_a_footer
                || (ids.is_empty() && (squashed(&name).is_empty() || list.system.is_some()))
            {
                continue;
            }
            list.add(Student {
                name: if name.is_empty() {
                    ids[0].clone()
                } else {
                    name
                },
                ids,
                group: group.map_or("", |at| row.get(at)).to_owned(),
                row,
            })?;
        }
        ensure!(!list.students.is_empty(), "it lists no students");
        Ok(list)
    }

    /// Someone who is in two sections may be listed twice.
    fn add(&mut self, student: Student) -> Result<()> {
        let id = student.ids.first();
        let mut others = self.students.iter();
        match others.find(|other| id.is_some() && other.ids.first() == id) {
            Some(other) if other.name == student.name => {}
            Some(other) => bail!(
                "lines {} and {} give the ID {} to both {} and {}. Has a spreadsheet rounded the IDs?",
                other.row.line,
                student.row.line,
                other.ids[0],
                other.name,
                student.name
            ),
            None => self.students.push(student),
        }
        Ok(())
    }

    /// The column with the earliest of these headings.
    pub(super) fn column(&self, wanted: &str) -> Option<usize> {
        let place = |wanted| {
            self.headings
                .iter()
                .position(|heading| squashed(heading) == wanted)
        };
        wanted.split_whitespace().find_map(place)
    }
}

/// The number in Moodle's `Participant 123`, whatever the language.
fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_a_word = word.chars().filter(|c| c.is_alphabetic()).count() > 3 && !word.contains('@');
    let is_named = word.ends_with(char::is_whitespace) || word.contains('/');
    Some(&cell[word.len()..]).filter(|number| is_a_word && is_named && !number.is_empty())
}

/// Takes the row of headings, and any title above it, off the top.
fn take_headings(rows: &mut Vec<Row>) -> Result<Vec<String>> {
    let known = [WHOLE_NAME, FIRST_NAME, LAST_NAME, IDS].join(" ");
    let is_known = |cell: &&String| known.split_whitespace().any(|name| name == squashed(cell));
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let top = rows.iter().take(20).enumerate().rev();
    let named = top.map(|(at, row)| (row.cells.iter().filter(is_known).count(), at));
    let named = named
        .filter(|(count, _)| *count > 0)
        .max_by_key(|(count, _)| *count);
    let is_moodles = |row: &Row| filled(row) > 4 && participant(row.get(0)).is_some();
    let above_moodles = || rows.iter().position(is_moodles)?.checked_sub(1);
    if let Some(at) = named.map(|(_, at)| at).or_else(above_moodles) {
        return Ok(rows
            .drain(..=at)
            .next_back()
            .map_or(Vec::new(), |row| row.cells));
    }
    // With no headings, each line is a name, which may have a comma in it.
    let is_a_name = |row: &Row| {
        filled(row) <= 2
            && !row
                .cells
                .concat()
                .contains(|c: char| c.is_ascii_digit() || c == '@')
    };
    let is_one_column = rows.iter().all(|row| filled(row) == 1);
    if let Some(row) = rows.iter().find(|row| !is_one_column && !is_a_name(row)) {
        bail!(
            "it has no row of headings, and line {} is more than a name. Head the columns \
             `name`, or `first name` and `last name`, and `id` if there is one",
            row.line
        );
    }
    for row in rows {
        row.cells.retain(|cell| !cell.is_empty());
        row.cells = vec![row.cells.join(", ")];
    }
    Ok(vec!["name".into()])
}
