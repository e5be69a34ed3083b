//! Deciding what goes into a gradebook. What a person put there stays.
//!
//! [`moodle`] and [`canvas`] write the files that those systems import.

mod canvas;
pub(super) mod moodle;

use anyhow::{Context, Result, ensure};

use super::list::{ClassList, Student};
use super::table::number;
use crate::download::{Owner, System};
use crate::score::figure;

/// What one student is sent.
pub struct Entry {
    /// Of the full mark, from 0 to 1. With none, the gradebook keeps what it has.
    pub share: Option<f64>,
    /// The shares that earlier runs put into an upload for this student. A mark in the gradebook
    /// that equals one of them is ours, and may be replaced.
    pub uploaded_before: Vec<f64>,
    pub summary: String,
    /// Its first line is the student's name.
    pub feedback: String,
}

/// A gradebook's column of marks.
#[derive(Default)]
pub(super) struct Column {
    /// With none, Canvas is sent a new column.
    pub index: Option<usize>,
    /// What the column is out of, as the gradebook writes it.
    pub maximum: String,
}

/// The place in a gradebook that the marks go to.
pub struct Upload<'a> {
    pub(super) list: &'a ClassList,
    /// Of the submissions. Only they have the numbers of the groups.
    pub(super) owners: Vec<Owner>,
    pub(super) column: Column,
    pub system: System,
    pub heading: String,
    /// What the gradebook's column is out of.
    pub out_of: f64,
}

/// What becomes of one student's mark.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    /// We have no mark, or the gradebook has the same one from a person.
    Nothing,
    /// The gradebook gets this share.
    Send(f64),
    /// A person gave another mark than this share.
    Keep(f64),
}

/// A student, with what we have for them.
pub(super) struct Line<'a> {
    pub student: &'a Student,
    pub entry: Option<&'a Entry>,
    pub old_mark: &'a str,
    pub change: Change,
}

impl<'a> Upload<'a> {
    /// None if the list is no system's. `title` names a new column.
    pub fn new(
        list: &'a ClassList,
        wanted: Option<&str>,
        title: &str,
        out_of: Option<f64>,
    ) -> Result<Option<Upload<'a>>> {
        ensure!(
            wanted.is_none() || list.system == Some(System::Canvas),
            "--column is for Canvas's gradebook export, and this list is not one"
        );
        let Some(system) = list.system else {
            return Ok(None);
        };
        let column = match &list.worksheet {
            Some(worksheet) => moodle::column(list, worksheet)?,
            None => canvas::column(list, wanted, title)?,
        };
        let out_of = number(&column.maximum).filter(|max| *max > 0.0).or(out_of);
        let heading = column.index.map_or(title, |at| &list.headings[at]);
        Ok(Some(Upload {
            list,
            owners: Vec::new(),
            column,
            system,
            heading: heading.to_owned(),
            out_of: out_of.context("it does not give the maximum mark. Add --out-of")?,
        }))
    }

    /// Tells it whose work is being marked. It is an error if the gradebook cannot take the marks.
    pub fn with_owners<'o>(mut self, owners: impl IntoIterator<Item = &'o Owner>) -> Result<Self> {
        self.owners.extend(owners.into_iter().cloned());
        ensure!(
            !self.owners.iter().any(Owner::is_anonymous),
            "this assignment is graded anonymously. Canvas leaves the students' names out of the \
             download, and imports no marks for it. Turn off Anonymous Grading and download again, \
             or use --out-of in place of --class and --column, and enter the marks in SpeedGrader"
        );
        Ok(self)
    }

    /// The table to import, given what each student on the list is sent.
    pub fn table(&self, entries: &[Option<Entry>]) -> Result<Vec<u8>> {
        let lines = self.lines(entries);
        match &self.list.worksheet {
            Some(worksheet) => moodle::table(self, worksheet, &lines),
            None => canvas::table(self, &lines),
        }
    }

    /// A zip for Moodle's "Upload multiple feedback files in a zip".
    pub fn feedback(&self, entries: &[Option<Entry>]) -> Result<Vec<u8>> {
        moodle::feedback_zip(self, &self.lines(entries))
    }

    /// For each student on the list, the share that the table puts into the gradebook, if any.
    pub fn shares_sent(&self, entries: &[Option<Entry>]) -> Vec<Option<f64>> {
        self.lines(entries).iter().map(Line::share_sent).collect()
    }

    /// What the teacher needs to know before uploading, in lines to print.
    pub fn advice(&self, entries: &[Option<Entry>]) -> Vec<String> {
        let lines = self.lines(entries);
        let kept = lines.iter().filter_map(|line| match line.change {
            Change::Keep(share) => Some(format!(
                "{} ({}, not {})",
                line.student.name,
                line.old_mark,
                self.figure(share)
            )),
            _ => None,
        });
        let mut advice = Vec::from_iter(listed("Kept the gradebook's own mark for", kept));
        advice.extend(match &self.list.worksheet {
            Some(worksheet) => moodle::advice(self, worksheet, &lines),
            None => canvas::advice(self, &lines),
        });
        let printable = |line: String| line.replace(char::is_control, "?");
        advice.into_iter().map(printable).collect()
    }

    /// Whether we wrote this table.
    pub fn is_table(old: &[u8]) -> bool {
        let mut reader = csv::Reader::from_reader(old);
        let headings: Vec<&str> = reader.headers().into_iter().flatten().collect();
        moodle::is_table(&headings) || canvas::is_table(&headings, old)
    }

    pub fn is_feedback(old: &[u8]) -> bool {
        moodle::is_feedback_zip(old)
    }

    /// A share of the full mark, with the gradebook's own decimal mark.
    pub(super) fn figure(&self, share: f64) -> String {
        let students = self.list.students.iter();
        let marks = students.map(|student| self.old_mark(student));
        let mut numbers = marks.chain([self.column.maximum.as_str()]);
        let has_comma = numbers.any(|cell| cell.contains(',') && number(cell).is_some());
        figure(share * self.out_of).replace('.', if has_comma { "," } else { "." })
    }

    fn old_mark<'s>(&self, student: &'s Student) -> &'s str {
        let cell = self.column.index.map_or("", |at| student.row.get(at));
        // Canvas writes this for a student who has not been given the assignment.
        if cell == "N/A" { "" } else { cell }
    }

    fn lines<'s>(&'s self, entries: &'s [Option<Entry>]) -> Vec<Line<'s>> {
        let line = |(student, entry): (&'s Student, &'s Option<Entry>)| {
            let old_mark = self.old_mark(student);
            let change = entry.as_ref().map(|entry| self.change(old_mark, entry));
            Line {
                student,
                entry: entry.as_ref(),
                old_mark,
                change: change.unwrap_or(Change::Nothing),
            }
        };
        self.list.students.iter().zip(entries).map(line).collect()
    }

    fn change(&self, old_mark: &str, entry: &Entry) -> Change {
        let is_old =
            |share: &f64| number(old_mark).map(figure) == Some(figure(share * self.out_of));
        let is_free = old_mark.is_empty() || entry.uploaded_before.iter().any(is_old);
        match entry.share {
            Some(share) if is_free => Change::Send(share),
            Some(share) if !is_old(&share) => Change::Keep(share),
            _ => Change::Nothing,
        }
    }
}

impl Line<'_> {
    pub fn share_sent(&self) -> Option<f64> {
        match self.change {
            Change::Send(share) => Some(share),
            _ => None,
        }
    }

    /// What goes in the column of marks.
    pub fn mark(&self, upload: &Upload) -> String {
        let sent = self.share_sent().map(|share| upload.figure(share));
        sent.unwrap_or_else(|| self.old_mark.to_owned())
    }
}

/// `START: A; B`, unless there are no names.
pub(super) fn listed(start: &str, names: impl IntoIterator<Item = String>) -> Option<String> {
    let names: Vec<String> = names.into_iter().collect();
    (!names.is_empty()).then(|| format!("{start}: {}", names.join("; ")))
}

/// The names of the students whose lines fit.
pub(super) fn names(lines: &[Line], fits: impl Fn(&Line) -> bool) -> Vec<String> {
    let lines = lines.iter().filter(|line| fits(line));
    lines.map(|line| line.student.name.clone()).collect()
}
