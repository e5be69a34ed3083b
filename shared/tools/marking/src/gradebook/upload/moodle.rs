//! The files that Moodle imports: its grading worksheet, and a zip of feedback.
//!
//! They follow `feedback/offline/locallib.php` and `feedback/file/importziplib.php`, which are in
//! Moodle's `mod/assign`.

use std::io::{Cursor, Write};

use anyhow::{Result, ensure};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Change, Column, Line, Upload, listed, names};
use crate::csv_writer::{self, as_text};
use crate::download::Owner;
use crate::gradebook::comment;
use crate::gradebook::list::ClassList;
use crate::gradebook::matching::groups::{Groups, has_id, has_name};
use crate::gradebook::matching::{Match, match_all};
use crate::gradebook::table::number;
use crate::gradebook::worksheet::{Worksheet, has_year};

/// Moodle ignores a column that it does not know. This one tells our file from its own.
const SIGNATURE_HEADING: &str = "Marked with";
const SIGNATURE: &str = "cargo course grade";

pub fn column(list: &ClassList, worksheet: &Worksheet) -> Result<Column> {
    ensure!(
        worksheet.grade.is_some() && list.column("scale").is_none(),
        "this Moodle assignment is graded on a scale, or has no grade. \
         Give it a grade in points, or use a plain class list"
    );
    let maxima = list.students.iter();
    let mut maxima = maxima.filter_map(|student| Some(student.row.get(worksheet.maximum?)));
    let maximum = maxima.find(|cell| number(cell).is_some());
    Ok(Column {
        index: worksheet.grade,
        maximum: maximum.unwrap_or_default().to_owned(),
    })
}

pub fn table(upload: &Upload, worksheet: &Worksheet, lines: &[Line]) -> Result<Vec<u8>> {
    let mut headings = upload.list.headings.clone();
    headings.retain(|heading| heading != SIGNATURE_HEADING);
    let row = |line: &Line| {
        let row = &line.student.row;
        let new_comment = new_comment(worksheet, line);
        let is_untouched = line.share_sent().is_none() && new_comment.is_none();
        let cell = |at: usize| match Some(at) {
            column if column == worksheet.grade => line.mark(upload),
            column if column == worksheet.comments => {
                new_comment.clone().unwrap_or(row.as_written(at).to_owned())
            }
            // The worksheet has comments without their formatting, so even an echo would change
            // them. With no date, Moodle takes the row to be out of date, and skips it.
            column if column == worksheet.date_graded && is_untouched => "-".to_owned(),
            // Each marker's own comments come last, and are imported too.
            column if worksheet.comments.is_some() && column > worksheet.comments => {
                row.as_written(at).to_owned()
            }
            _ => as_text(row.get(at)),
        };
        let cells = (0..headings.len()).map(cell);
        cells.chain([SIGNATURE.to_owned()]).collect()
    };
    let mut rows: Vec<Vec<String>> = vec![headings.iter().map(|it| as_text(it)).collect()];
    rows[0].push(SIGNATURE_HEADING.to_owned());
    rows.extend(lines.iter().map(row));
    csv_writer::unguarded_table(rows)
}

pub fn is_table(headings: &[&str]) -> bool {
    headings.last() == Some(&SIGNATURE_HEADING)
}

fn has_a_persons_comment(worksheet: &Worksheet, line: &Line) -> bool {
    let old = worksheet.comments.map_or("", |at| line.student.row.get(at));
    !old.is_empty() && !comment::is_ours(old)
}

fn new_comment(worksheet: &Worksheet, line: &Line) -> Option<String> {
    let summary = &line.entry?.summary;
    let has_room = worksheet.comments.is_some() && !has_a_persons_comment(worksheet, line);
    (has_room && !summary.is_empty()).then(|| comment::signed(summary))
}

/// One file of the zip. Moodle gives it to the student, or the whole group, with this number.
struct Feedback {
    name: String,
    number: String,
    text: String,
    /// The places on the list of those who get it.
    students: Vec<usize>,
}

fn feedback_files(upload: &Upload, lines: &[Line]) -> Vec<Feedback> {
    // The file states our mark, so it is not for someone who keeps another.
    let text = |at: usize| match lines[at].change {
        Change::Keep(_) => None,
        _ => Some(lines[at].entry?.feedback.as_str()),
    };
    let owners: Vec<&Owner> = upload.owners.iter().collect();
    let groups = Groups::new(upload.list, &owners);
    let matches = match_all(&owners, upload.list);
    // For group work Moodle reads every number as a group's, so a student's would go astray.
    // Older versions named each member's copy of the work after that member.
    let sheet = upload.list.worksheet.as_ref();
    let has_groups = sheet.is_some_and(|sheet| sheet.is_english && !sheet.groups.is_empty());
    let is_a_students = |owner: &&Owner| {
        let mut students = upload.list.students.iter();
        students.any(|student| has_id(student, owner) && has_name(student, owner))
    };
    let is_by_group = owners.iter().any(|it| groups.named_by(it).is_some())
        || (has_groups && !owners.iter().any(is_a_students));
    if !is_by_group {
        let file = |at: usize| {
            Some(Feedback {
                name: lines[at].student.name.clone(),
                number: lines[at].student.ids[0].clone(),
                text: text(at)?.to_owned(),
                students: vec![at],
            })
        };
        return (0..lines.len()).filter_map(file).collect();
    }
    let file = |(owner, found): (&&Owner, Match)| {
        groups.named_by(owner)?;
        let Match::Students(students) = found else {
            return None;
        };
        // Nothing that is meant for one member may reach the others.
        let body = |&at: &usize| Some(text(at)?.split_once('\n')?.1);
        let shared = body(students.first()?)?;
        if !students.iter().all(|at| body(at) == Some(shared)) {
            return None;
        }
        Some(Feedback {
            name: owner.name.clone(),
            number: owner.id.clone()?.1,
            text: format!("{}\n{shared}", owner.name),
            students,
        })
    };
    let mut files: Vec<Feedback> = Vec::new();
    for file in owners.iter().zip(matches).filter_map(file) {
        if files.iter().all(|other| other.number != file.number) {
            files.push(file);
        }
    }
    files
}

pub fn feedback_zip(upload: &Upload, lines: &[Line]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(SIGNATURE)?;
    for file in feedback_files(upload, lines) {
        // Moodle splits the name at `_`, and goes by the number.
        let is_plain = |c: &char| c.is_alphanumeric() || " -".contains(*c);
        let name: String = file.name.chars().filter(is_plain).take(60).collect();
        let path = format!("{name}_{}_assignsubmission_file_feedback.txt", file.number);
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(file.text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn is_feedback_zip(old: &[u8]) -> bool {
    old.starts_with(b"PK") && old.ends_with(SIGNATURE.as_bytes())
}

pub fn advice(upload: &Upload, worksheet: &Worksheet, lines: &[Line]) -> Vec<String> {
    let commented = |line: &Line| line.entry.is_some() && has_a_persons_comment(worksheet, line);
    let files = feedback_files(upload, lines);
    let lacks_a_file = |(at, line): &(usize, &Line)| {
        line.entry.is_some() && !files.iter().any(|file| file.students.contains(at))
    };
    let without_files = lines.iter().enumerate().filter(lacks_a_file);
    let changes = |line: &Line| {
        line.share_sent().is_some() && number(&line.mark(upload)) != number(line.old_mark)
    };
    let is_zero = |line: &Line| changes(line) && line.mark(upload) == "0";
    let can_change = upload.list.column("gradecanbechanged");
    let is_locked = |line: &Line| {
        changes(line) && can_change.is_some_and(|at| line.student.row.get(at) == "No")
    };
    // Moodle reads the date with PHP's `strtotime`, which knows only English.
    let has_a_foreign_date = |line: &Line| {
        let date = worksheet.date_graded.map(|at| line.student.row.get(at));
        changes(line) && !worksheet.is_english && date.is_some_and(has_year)
    };
    let order = "Upload the worksheet before the zip. Moodle skips anyone whose grade has changed \
                 since you downloaded the worksheet: if so, download it again, and mark again.";
    let advice = [
        listed(
            "Kept the gradebook's own comment for",
            names(lines, commented),
        ),
        listed(
            "The zip has no feedback for these, so send it yourself if you want to",
            without_files.map(|(_, line)| line.student.name.clone()),
        ),
        Some(order.to_owned()),
        listed(
            "Moodle can read only English dates. Tick \"Allow updating records that have been \
             modified more recently\", or it will skip",
            names(lines, has_a_foreign_date),
        ),
        listed(
            "Moodle does not let the grade be changed for",
            names(lines, is_locked),
        ),
        listed(
            "Recent versions of Moodle skip a mark of 0. After the upload, check the mark of",
            names(lines, is_zero),
        ),
    ];
    advice.into_iter().flatten().collect()
}
