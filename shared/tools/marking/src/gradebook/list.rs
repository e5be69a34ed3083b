//! Reading a class list, Moodle's grading worksheet, or Canvas's gradebook export.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::normalize::normalized;
use super::table::{self, Row};
use super::worksheet::{Worksheet, is_date, participant};
use crate::download::System;

// The normalized headings that each kind of column may have, with the best first.
const WHOLE_NAME: &str = "name fullname student studentname pupil pupilname learner students names";
const FIRST_NAME: &str = "firstname first givenname givennames forename forenames firstnames";
const LAST_NAME: &str = "lastname last surname familyname";
const IDS: &str = "id canvasuserid studentid userid idnumber studentnumber studentno pupilid identifier \
                   sisuserid sisloginid username login githubusername email emailaddress";
const GROUP: &str = "group groupname team";

pub struct Student {
    pub name: String,
    /// The first is the list's main one. Logins and email addresses count.
    pub ids: Vec<String>,
    /// Whether Moodle's worksheet says that their work was late.
    pub is_late: bool,
    /// Their cell in each column that may name the group that hands work in for them.
    pub(super) groups: Vec<String>,
    pub(super) row: Row,
}

pub struct ClassList {
    pub system: Option<System>,
    pub students: Vec<Student>,
    pub(super) headings: Vec<String>,
    /// Canvas's row of what each assignment is out of.
    pub(super) points: Option<Row>,
    pub(super) worksheet: Option<Worksheet>,
}

impl ClassList {
    pub fn read(path: &Path) -> Result<ClassList> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
        ClassList::parse(&bytes?).with_context(|| path.display().to_string())
    }

    /// Puts each student in the group that another list gives them. Canvas exports its groups
    /// apart from its gradebook.
    pub fn with_groups(mut self, path: Option<&Path>) -> Result<ClassList> {
        let Some(path) = path else {
            return Ok(self);
        };
        let members = ClassList::read(path)?.students;
        for student in &mut self.students {
            let is_them = |member: &&Student| match member.ids.first() {
                // Different kinds of ID may use the same numbers.
                Some(id) if id.parse::<u64>().is_ok() => student.ids.first() == Some(id),
                Some(id) => student.ids.contains(id),
                None => normalized(&member.name) == normalized(&student.name),
            };
            let group = members
                .iter()
                .find(is_them)
                .and_then(|it| it.groups.first());
            student.groups = vec![group.cloned().unwrap_or_default()];
        }
        ensure!(
            self.students.iter().any(|one| !one.groups[0].is_empty()),
            "{} puts no one on the class list in a group. \
             It needs the columns `canvas_user_id` and `group_name`",
            path.display()
        );
        Ok(self)
    }

    pub fn parse(bytes: &[u8]) -> Result<ClassList> {
        let mut rows = table::read(bytes)?;
        let headings = take_headings(&mut rows)?;
        rows.retain(|row| row.cells != headings);
        let mut list = ClassList {
            system: None,
            students: Vec::new(),
            worksheet: Worksheet::find(&headings, &rows),
            headings,
            points: None,
        };
        list.system = list.detect_system();
        let name_columns = list.name_columns();
        let id_columns: Vec<usize> = IDS
            .split_whitespace()
            .filter_map(|id| list.column(id))
            .collect();
        let group_columns = match &list.worksheet {
            Some(worksheet) => worksheet.groups.clone(),
            None => list.column(GROUP).map_or(0..0, |at| at..at + 1),
        };

        for row in rows {
            let words = name_columns
                .iter()
                .flat_map(|&at| row.get(at).split_whitespace());
            let mut name = words.collect::<Vec<_>>().join(" ");
            let id = |&at: &usize| row.get(at).trim_end_matches(".0").to_owned();
            let mut ids: Vec<String> = id_columns.iter().map(id).collect();
            ids.retain(|id| !normalized(id).is_empty());
            let may_be_points = ids.is_empty() && !name.is_empty() && list.students.is_empty();
            if list.system == Some(System::Canvas) && may_be_points {
                list.points = Some(row);
                continue;
            }
            if let Some(worksheet) = &list.worksheet {
                let identifier = row.get(worksheet.identifier);
                let Some(id) = participant(identifier) else {
                    continue;
                };
                ids.retain(|other| other != identifier);
                ids.insert(0, id.to_owned());
            }
            let plain_name = normalized(&name);
            let is_footer =
                name.starts_with('#') || plain_name == "total" || plain_name == "totals";
            let needs_id = plain_name.is_empty() || list.system.is_some();
            if is_footer || (needs_id && ids.is_empty()) {
                continue;
            }
            if name.is_empty() {
                name = ids[0].clone();
            }
            let groups = group_columns.clone().map(|at| row.get(at).to_owned());
            list.add(Student {
                name,
                ids,
                is_late: list.worksheet.as_ref().is_some_and(|it| it.is_late(&row)),
                groups: groups.collect(),
                row,
            })?;
        }
        ensure!(!list.students.is_empty(), "it lists no students");
        Ok(list)
    }

    fn detect_system(&self) -> Option<System> {
        let has = |heading| self.column(heading).is_some();
        if self.worksheet.is_some() {
            Some(System::Moodle)
        } else if has("id") && has("sisloginid") && has("section") {
            Some(System::Canvas)
        } else {
            None
        }
    }

    /// The columns that together make a student's name.
    fn name_columns(&self) -> Vec<usize> {
        if let Some(worksheet) = &self.worksheet {
            return vec![worksheet.name.unwrap_or(worksheet.identifier)];
        }
        let whole = self.column(WHOLE_NAME);
        match (self.column(FIRST_NAME), self.column(LAST_NAME), whole) {
            (Some(first), Some(last), _) => vec![first, last],
            // "Name" beside "Surname" is the first name.
            (None, Some(last), Some(name)) if normalized(&self.headings[name]) == "name" => {
                vec![name, last]
            }
            (_, _, Some(whole)) => vec![whole],
            (first, last, None) => first.or(last).or(self.column(IDS)).into_iter().collect(),
        }
    }

    /// Adds a student only once, though someone who is in two sections may be listed twice.
    fn add(&mut self, student: Student) -> Result<()> {
        let id = student.ids.first();
        let mut others = self.students.iter();
        match others.find(|other| id.is_some() && other.ids.first() == id) {
            Some(other) if other.name == student.name => {}
            Some(other) => bail!(
                "lines {} and {} give the ID {} to both {} and {}. \
                 Has a spreadsheet rounded the IDs?",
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
                .position(|heading| normalized(heading) == wanted)
        };
        wanted.split_whitespace().find_map(place)
    }
}

/// Takes the row of headings, and any title above it, off the top.
fn take_headings(rows: &mut Vec<Row>) -> Result<Vec<String>> {
    let known = [WHOLE_NAME, FIRST_NAME, LAST_NAME, IDS].join(" ");
    let is_known = |cell: &&String| {
        known
            .split_whitespace()
            .any(|name| name == normalized(cell))
    };
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let top = rows.iter().take(20).enumerate().rev();
    let named = top.map(|(at, row)| (row.cells.iter().filter(is_known).count(), at));
    let named = named
        .filter(|(count, _)| *count > 0)
        .max_by_key(|(count, _)| *count);
    let is_moodles = |row: &Row| {
        participant(row.get(0)).is_some() && row.cells.iter().skip(4).any(|cell| is_date(cell))
    };
    let above_moodles = || rows.iter().position(is_moodles)?.checked_sub(1);
    if let Some(at) = named.map(|(_, at)| at).or_else(above_moodles) {
        let headings = rows[at].cells.clone();
        rows.drain(..=at);
        return Ok(headings);
    }
    // With no headings, each line is a name, which may have a comma in it.
    let is_a_name = |row: &Row| {
        let text = row.cells.concat();
        filled(row) <= 2 && !text.contains(|c: char| c.is_ascii_digit() || c == '@')
    };
    let is_one_column = rows.iter().all(|row| filled(row) == 1);
    if let Some(row) = rows.iter().find(|row| !is_one_column && !is_a_name(row)) {
        bail!(
            "it has no row of headings, and line {} is more than a name. Add the headings `name`, \
             or `first name` and `last name`, and `id` if there is one",
            row.line
        );
    }
    for row in rows {
        row.cells.retain(|cell| !cell.is_empty());
        row.cells = vec![row.cells.join(", ")];
    }
    Ok(vec!["name".into()])
}
