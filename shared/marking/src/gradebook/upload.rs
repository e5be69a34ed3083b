//! The files that Moodle and Canvas import.
//!
//! They follow Moodle's `importgradeslib.php` and `importziplib.php`, and Canvas's
//! `gradebook_importer.rb`.

use std::io::{Cursor, Write};

use anyhow::{Context, Result, bail, ensure};
use course::html::escape;
use course::names;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::list::ClassList;
use super::table::number;
use super::words::squashed;
use crate::download::System;
use crate::score::figure;
use crate::spreadsheet;

/// Moodle passes over a column that it does not know. This one tells our file from its own.
const SIGNATURE: (&str, &str) = ("Marked with", "cargo course grade");
/// The columns that say who a student is, in the order that Canvas wants whichever it has.
const CANVAS_STUDENT: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// Opens Canvas's row of what each assignment is out of.
const POINTS: &str = "    Points Possible";

/// What one student is sent.
pub struct Entry {
    /// Of the full mark, from 0 to 1. With none, the gradebook keeps what it has.
    pub share: Option<f64>,
    pub summary: String,
    pub feedback: String,
}

/// The place in a gradebook that the marks go to.
pub struct Upload<'a> {
    list: &'a ClassList,
    pub system: System,
    /// With none, Canvas is sent a new one.
    column: Option<usize>,
    pub heading: String,
    /// What the gradebook's column is out of.
    pub out_of: f64,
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
        let (system, (column, most)) = match list.system {
            None => return Ok(None),
            Some(System::Moodle) => (System::Moodle, moodles_column(list)?),
            Some(System::Canvas) => (System::Canvas, canvas_column(list, wanted, title)?),
        };
        let out_of = most.filter(|most| *most > 0.0).or(out_of);
        Ok(Some(Upload {
            list,
            system,
            column,
            heading: column.map_or(title, |at| &list.headings[at]).to_owned(),
            out_of: out_of.context("it does not say what the work is out of. Add --out-of")?,
        }))
    }

    /// The table to import, given what each student on the list is sent.
    pub fn table(&self, entries: &[Option<Entry>]) -> Result<Vec<u8>> {
        let list = self.list;
        let mut rows = Vec::new();
        let (kept, headings): (Vec<usize>, Vec<String>) = match self.system {
            System::Moodle => list.headings.iter().cloned().enumerate().unzip(),
            System::Canvas => CANVAS_STUDENT
                .iter()
                .filter_map(|&heading| Some((list.column(&squashed(heading))?, heading.into())))
                .unzip(),
        };
        let mut add =
            |cells: Vec<String>, last: &str| rows.push([cells, vec![last.into()]].concat());
        if self.system == System::Moodle {
            add(headings, SIGNATURE.0);
        } else {
            let mut points = vec![String::new(); kept.len()];
            points[0] = POINTS.into();
            add(headings, &self.heading);
            add(points, &figure(self.out_of));
        }
        for (student, entry) in list.students.iter().zip(entries) {
            let mut cells = Vec::from_iter(kept.iter().map(|&at| student.row.get(at).to_owned()));
            let old = self.column.map_or("", |at| student.row.get(at));
            let share = entry.as_ref().and_then(|entry| entry.share);
            // Canvas's EX is someone who is excused.
            let share = share.filter(|_| !old.eq_ignore_ascii_case("EX"));
            let mark = share.map(|share| share * self.out_of).or(number(old));
            let mark = mark.map_or(old.replace("N/A", ""), figure);
            match (self.system, self.column) {
                (System::Moodle, Some(column)) => {
                    cells[column] = mark;
                    if let (Some(entry), Some(at)) = (entry, list.column("feedbackcomments"))
                        && cells[at].is_empty()
                    {
                        cells[at] = escape(&entry.summary);
                    }
                    add(cells, SIGNATURE.1);
                }
                _ => add(cells, &mark),
            }
        }
        spreadsheet::table(rows)
    }

    /// A zip for Moodle's "Upload multiple feedback files in a zip".
    pub fn feedback(&self, entries: &[Option<Entry>]) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE.1)?;
        for (student, entry) in self.list.students.iter().zip(entries) {
            let Some(entry) = entry else { continue };
            // Moodle splits the name at `_`, and goes by the number.
            let is_plain = |c: &char| c.is_alphanumeric() || " -".contains(*c);
            let name: String = student.name.chars().filter(is_plain).take(60).collect();
            let id = &student.ids[0];
            let path = format!("{name}_{id}_assignsubmission_file_feedback.txt");
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(entry.feedback.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Ours has Moodle's last column, or Canvas's one column after `Section`. No export has either.
    pub fn is_table(old: &[u8]) -> bool {
        let mut reader = csv::Reader::from_reader(old);
        let headings: Vec<&str> = reader.headers().into_iter().flatten().collect();
        let is_canvass = matches!(headings[..], [.., "Section", _]);
        let has_points = String::from_utf8_lossy(old).contains(&format!("\r\n{POINTS},"));
        (is_canvass && has_points) || headings.last() == Some(&SIGNATURE.0)
    }

    pub fn is_feedback(old: &[u8]) -> bool {
        old.starts_with(b"PK") && old.ends_with(SIGNATURE.1.as_bytes())
    }
}

/// In any language, the grade is just before the maximum: the one number that every row shares.
fn moodles_column(list: &ClassList) -> Result<(Option<usize>, Option<f64>)> {
    ensure!(
        list.column("scale").is_none(),
        "this Moodle assignment is graded on a scale. Give it a grade in points, or use a plain class list"
    );
    let shared = |at: usize| {
        let mut numbers = list.students.iter().map(|one| number(one.row.get(at)));
        let first = numbers.next()??;
        numbers.all(|other| other == Some(first)).then_some(first)
    };
    let most = list.column("maximumgrade");
    let most = most.or_else(|| (1..list.headings.len()).rfind(|&at| shared(at).is_some()));
    let column = list
        .column("grade")
        .or(most.and_then(|at| at.checked_sub(1)));
    ensure!(
        column.is_some(),
        "this Moodle worksheet has no `Grade` column"
    );
    let mut students = list.students.iter();
    Ok((column, students.find_map(|one| number(one.row.get(most?)))))
}

/// An assignment's heading is its title, and then its number in brackets.
fn canvas_column(
    list: &ClassList,
    wanted: Option<&str>,
    title: &str,
) -> Result<(Option<usize>, Option<f64>)> {
    let title_of = |at: usize| {
        let (title, id) = list.headings[at].strip_suffix(')')?.rsplit_once(" (")?;
        id.parse::<u64>().ok().map(|_| title)
    };
    let name = squashed(wanted.unwrap_or(title));
    let is_it = |&at: &usize| {
        title_of(at).is_some_and(|title| squashed(title) == name)
            || squashed(&list.headings[at]) == name
    };
    let columns = 0..list.headings.len();
    match (
        &columns.clone().filter(is_it).collect::<Vec<_>>()[..],
        wanted,
    ) {
        (&[at], _) => Ok((
            Some(at),
            list.points.as_ref().and_then(|row| number(row.get(at))),
        )),
        ([], None) => Ok((None, None)),
        ([], Some(wanted)) => Err(names::unknown(
            "assignment",
            wanted,
            columns.flat_map(title_of),
        )),
        ([first, ..], _) => bail!(
            "several assignments have that title. Give --column a whole heading, such as \"{}\"",
            list.headings[*first]
        ),
    }
}
