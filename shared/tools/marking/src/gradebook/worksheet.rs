//! Finding the columns of Moodle's grading worksheet, in any language.
//!
//! Moodle translates the headings, and `mod/assign/gradingtable.php` fixes their order. Those in
//! brackets depend on the settings:
//!
//! identifier, (name, email…), status, (dates), (group), (markers), grade, maximum, (workflow),
//! grade can be changed, (date submitted), (online text), date graded, (comments)
//!
//! English headings are taken at their word, so those columns may be in any order.

use std::ops::Range;

use super::normalize::normalized;
use super::table::{Row, number};

pub struct Worksheet {
    pub is_english: bool,
    pub identifier: usize,
    /// When the marking is blind, there are no names.
    pub name: Option<usize>,
    /// The columns of which one may name the groups. Only the download can show which.
    pub groups: Range<usize>,
    pub grade: Option<usize>,
    pub maximum: Option<usize>,
    pub date_graded: Option<usize>,
    pub comments: Option<usize>,
    status: Option<usize>,
    date_submitted: Option<usize>,
}

impl Worksheet {
    /// None if the table is no worksheet.
    pub fn find(headings: &[String], rows: &[Row]) -> Option<Worksheet> {
        let headed = |wanted: &str| headings.iter().position(|it| normalized(it) == wanted);
        let first = headings.iter().position(|heading| !heading.is_empty());
        let identifier = headed("identifier").or(first)?;
        let is_a_students = |row: &&Row| participant(row.get(identifier)).is_some();
        let students: Vec<&Row> = rows.iter().filter(is_a_students).collect();
        if students.len() * 2 <= rows.len() || headings.len() <= 4 {
            return None;
        }
        let is_english = headed("identifier").is_some() && headed("grade").is_some();
        if is_english {
            return Some(Worksheet {
                is_english,
                identifier,
                name: headed("fullname"),
                groups: headed("group").map_or(0..0, |at| at..at + 1),
                grade: headed("grade"),
                maximum: headed("maximumgrade"),
                date_graded: headed("lastmodifiedgrade"),
                comments: headed("feedbackcomments"),
                status: headed("status"),
                date_submitted: headed("lastmodifiedsubmission"),
            });
        }
        Worksheet::by_order(identifier, headings.len(), &students)
    }

    fn by_order(identifier: usize, width: usize, rows: &[&Row]) -> Option<Worksheet> {
        let cells = |at: usize| rows.iter().map(move |row| row.get(at));
        // The maximum is one number for everyone, between the grades and some words.
        let is_maximum = |&at: &usize| {
            let maximum = number(rows[0].get(at));
            maximum.is_some()
                && cells(at).all(|cell| number(cell) == maximum)
                && cells(at - 1).all(|cell| cell.is_empty() || number(cell).is_some())
                && cells(at + 1).all(|cell| !cell.is_empty() && number(cell).is_none())
        };
        let maximum = (identifier + 3..width).rfind(is_maximum);
        let after_grade = maximum.unwrap_or(identifier + 4);
        let mut dates = (after_grade..width).filter(|&at| cells(at).all(is_date));
        let first_date = dates.next();
        let second_date = dates.next();
        // A school's own list may also begin with IDs such as `pupil12`.
        maximum.and(first_date).or(second_date)?;
        let date_graded = second_date.or(first_date);

        let grade = maximum.map(|at| at - 1);
        let before_grade = identifier + 1..grade.unwrap_or(width);
        let is_status = |&at: &usize| {
            let state = |cell| status_parts(cell).next().unwrap_or_default();
            cells(at).any(|cell| status_parts(cell).count() > 1)
                && cells(at).all(|cell| !cell.is_empty() && numbers(state(cell)).count() == 0)
        };
        let status = before_grade.clone().find(is_status);
        let mut names: Vec<&str> = cells(identifier + 1).collect();
        names.sort();
        names.dedup();
        let is_blind = before_grade.len() == 1
            || status == Some(identifier + 1)
            || names.len() * 2 <= rows.len();
        let name = (!is_blind).then_some(identifier + 1);
        Some(Worksheet {
            is_english: false,
            identifier,
            name,
            groups: identifier + 2..before_grade.end,
            grade,
            maximum,
            date_graded,
            comments: date_graded.map(|at| at + 1).filter(|at| *at < width),
            status,
            date_submitted: second_date.and(first_date),
        })
    }

    /// Whether the status reads as `Submitted for grading - 2 days late` does, in any language.
    ///
    /// Two other remarks have numbers in them. An extension's has a year, and "overdue" is only
    /// for someone who has submitted nothing.
    pub fn is_late(&self, row: &Row) -> bool {
        let cell = |column: Option<usize>| column.map_or("", |at| row.get(at));
        let remark = status_parts(cell(self.status)).nth(1).unwrap_or_default();
        let from_number = remark.trim_start_matches(|c: char| !c.is_numeric());
        let is_a_duration = from_number.contains(char::is_alphabetic) && !has_year(remark);
        is_a_duration && has_year(cell(self.date_submitted))
    }
}

/// The number in `Participant 12`, `Teilnehmer/in12` or `參與者12`.
pub fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let number = &cell[word.len()..];
    (letters > 1 && !word.contains('@') && !number.is_empty()).then_some(number)
}

fn status_parts(status: &str) -> impl Iterator<Item = &str> {
    status.split(" - ")
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_numeric());
    runs.filter(|run| !run.is_empty())
}

pub fn has_year(text: &str) -> bool {
    numbers(text).any(|number| number.chars().count() == 4)
}

/// A day, a year and a time, or the dash that Moodle writes for "never".
pub fn is_date(cell: &str) -> bool {
    ["-", "'-"].contains(&cell) || (has_year(cell) && numbers(cell).count() >= 4)
}
