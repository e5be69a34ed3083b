//! Making a record from the outputs of release 2d91a73, which kept none.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use engine::assignment::Assignment;

use crate::download::Owner;
use crate::edits::text_digest;
use crate::gradebook::ClassList;
use crate::grid::{Grid, number};
use crate::mark::Status;
use crate::marks_csv::{FIRST, LAST};
use crate::record::{Handin, Project, Record, Ruling, Table, Written};
use crate::results::{self, Results};
use crate::score::figure;

/// A file of feedback. Its mark is the one that marking gave, whatever was typed elsewhere.
#[derive(Default)]
struct Feedback {
    title: String,
    /// The mark, and what it is out of.
    mark: Option<(f64, f64)>,
    body: String,
}

impl Feedback {
    /// With the name that it is for.
    fn parse(text: &str) -> Option<(String, Feedback)> {
        let (heading, rest) = text.split_once("\n\n")?;
        let (name, title) = heading.split_once('\n')?;
        let marked = || {
            let (line, body) = rest.strip_prefix("Mark: ")?.split_once(".\n\n")?;
            let (mark, max) = line.split_once(" out of ")?;
            Some(((number(mark)?, number(max)?), body))
        };
        let feedback = Feedback {
            title: title.to_owned(),
            mark: marked().map(|(mark, _)| mark),
            body: marked().map_or(rest, |(_, body)| body).to_owned(),
        };
        Some((name.to_owned(), feedback))
    }
}

/// `None` if there are no marks. `out_of` is used if the old files do not give a maximum.
pub fn adopt(
    results: &Results,
    assignment: &Assignment,
    list: Option<&ClassList>,
    out_of: Option<f64>,
) -> Result<Option<Record>> {
    let path = results.marks.path().display();
    let Some(bytes) = results::read(results.marks.path())? else {
        return Ok(None);
    };
    let grid = Grid::parse(&bytes, &FIRST).with_context(|| path.to_string())?;
    ensure!(
        grid.column("key").is_none(),
        "{path} has no {} beside it, so marking again could lose marks. Put that file back, or \
         give another --csv",
        results.record.display()
    );
    let mut written = Written::default();
    let mut feedback = BTreeMap::new();
    for (name, bytes) in results.old_feedback(&[]) {
        feedback.extend(files::decode_text(&bytes).and_then(|text| Feedback::parse(&text)));
        written.feedback.insert(name, text_digest(&bytes));
    }
    ensure!(
        is_for(assignment, &grid, &feedback),
        "{path} holds the marks for another assignment. Give each assignment its own --csv"
    );
    let stated = feedback.values().find_map(|it| Some(it.mark?.1));
    let out_of = stated.or(out_of).filter(|_| grid.column("mark").is_some());
    ensure!(
        out_of.is_some() || grid.column("mark").is_none(),
        "{path} has marks, and this run would give none. Add --out-of"
    );

    let mut record = Record::new(&assignment.subject.name());
    written.marks = Table::of_marks(&bytes, out_of)?;
    let none = Feedback::default();
    let mut shares = BTreeMap::new();
    for row in &grid.rows {
        let name = grid.cell(row, "name");
        let theirs = feedback.get(name).unwrap_or(&none);
        if let Some(cells) = written.marks.rows.get_mut(name) {
            cells.mark = theirs.mark.map_or(String::new(), |(mark, _)| figure(mark));
            cells.text = grid.cell(row, "notes").to_owned();
        }
        let status = grid.cell(row, "status");
        let is_absent = [Status::Missing, Status::Ambiguous].map(|it| it.to_string() == status);
        if is_absent.contains(&true) {
            record.has_class_list = true;
        } else if !status.is_empty() {
            let handin = handin(&grid, row, theirs, list);
            shares.extend(
                handin.projects[0]
                    .share
                    .map(|it| (handin.id().to_owned(), it)),
            );
            record.submissions.push(handin);
        }
    }
    for (system, path) in results.uploads() {
        let mut table = Table::of_upload(&results::read(&path)?.unwrap_or_default());
        let Some(max) = table.out_of else { continue };
        // The marks and the upload were each rounded to two decimal places.
        let rounding = 0.005 / max + 0.005 / out_of.unwrap_or(max) + f64::EPSILON;
        for (id, cells) in &mut table.rows {
            let share = number(&cells.mark).map(|mark| mark / max);
            let ours = shares.get(id).copied();
            let sent = share.filter(|it| ours.is_some_and(|ours| (it - ours).abs() <= rounding));
            let sent = sent.or(ours);
            // Canvas's "EX" was copied from the gradebook, which still has it.
            if share.is_some() || cells.mark.is_empty() {
                cells.mark = sent.map_or(String::new(), |share| figure(share * max));
            }
            record.uploaded.insert(id.clone(), Vec::from_iter(sent));
            let summary = cells.text.split_inclusive('.').next();
            let summary = summary.filter(|it| it.starts_with("Rules: "));
            cells.text = summary.unwrap_or_default().to_owned();
        }
        written.uploads.insert(system, table);
        record.has_class_list = true;
    }
    record.written.push(written);
    Ok(Some(record))
}

/// A step's title and a few of its rules may have changed since, but not its game or its number.
fn is_for(assignment: &Assignment, grid: &Grid, feedback: &BTreeMap<String, Feedback>) -> bool {
    let step = |title: &str| title.split(':').next().map(str::to_owned);
    let is_ours = |rule: &&str| assignment.checks.iter().any(|check| check.name == *rule);
    let mut titles = feedback.values().map(|it| step(&it.title));
    titles.all(|title| title == step(&assignment.title()))
        && rules(grid).filter(is_ours).count() * 2 > rules(grid).count()
}

fn rules(grid: &Grid) -> impl Iterator<Item = &str> {
    let headings = grid.headings.iter().map(|heading| heading.trim());
    let after_total = headings.skip_while(|heading| *heading != "total").skip(1);
    after_total.take_while(|heading| !LAST.contains(heading))
}

fn handin(grid: &Grid, row: &[String], feedback: &Feedback, list: Option<&ClassList>) -> Handin {
    let cell = |heading| grid.cell(row, heading);
    let (name, place) = cell("name").split_once('/').unwrap_or((cell("name"), ""));
    // A name that two rows had was given a number.
    let is_repeated = |name: &&str| grid.rows.iter().any(|it| grid.cell(it, "name") == *name);
    let repeated = name.rsplit_once(" (").map(|it| it.0).filter(is_repeated);
    let system = list.and_then(|list| list.system);
    let system = system.filter(|_| !cell("id").is_empty());
    let was_marked = !cell("notes").starts_with("Not marked");
    let ruling = |rule| match cell(rule) {
        "1" => Ruling::Holds,
        _ if was_marked => Ruling::Fails,
        _ => Ruling::NotRun,
    };
    let rules = rules(grid).map(|rule| (rule.to_owned(), ruling(rule)));
    let notes = cell("notes").split(". ");
    let is_late = notes.clone().any(|note| note == "Late");
    let notes = notes.filter(|note| !["", "Late"].contains(note));
    let project = Project {
        place: place.to_owned(),
        status: cell("status").to_owned(),
        summary: format!(
            "{}, {} of {}",
            cell("status"),
            cell("passed"),
            cell("total")
        ),
        was_marked,
        is_right: cell("passed") == cell("total") && cell("unseen") != "0",
        rules: rules.collect(),
        passed_unseen: number(cell("unseen")).map(|passed| passed > 0.0),
        share: feedback.mark.map(|(mark, max)| mark / max),
        notes: notes.map(str::to_owned).collect(),
        feedback: feedback.body.clone(),
        ..Project::default()
    };
    Handin {
        owner: Owner {
            name: repeated.unwrap_or(name).to_owned(),
            id: system.map(|system| (system, cell("id").to_owned())),
            is_late,
        },
        listed_id: cell("id").to_owned(),
        projects: vec![project],
        ..Handin::default()
    }
}
