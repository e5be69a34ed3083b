//! What earlier runs and the teacher have left beside the marks, and the refusal to lose any of it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::assignment::Assignment;
use engine::names::unknown;

use crate::class::Class;
use crate::decision_sheet::Sheet;
use crate::edits::{Edit, text_digest};
use crate::gradebook::ClassList;
use crate::key::Key;
use crate::names::{list_names, printable};
use crate::record::{Handin, Record, Table};
use crate::released;
use crate::results::{self, Results};
use crate::row::{Row, Source};
use crate::score::figure;

/// An edit, and the row of the marks that it is for, if there is one.
type KeyedEdit = (Option<Key>, Edit);

/// What a run has been asked to do.
pub struct Request<'a> {
    pub assignment: &'a Assignment,
    pub list: Option<&'a ClassList>,
    pub results: &'a Results,
    pub out_of: Option<f64>,
    pub is_update: bool,
}

pub struct Ledger {
    pub record: Record,
    /// With whatever the teacher typed into the outputs.
    pub sheet: Sheet,
    /// What the marks are out of. A teacher's own marks need a maximum even if the run has none.
    pub out_of: Option<f64>,
    /// The outputs that hold something that this run cannot write again.
    pub to_copy: Vec<PathBuf>,
    /// A line for each file from which marks or comments were taken.
    pub taken: Vec<String>,
}

impl Ledger {
    /// It changes no file, and is an error if the run would lose something.
    pub fn open(request: &Request) -> Result<Ledger> {
        let Request {
            assignment,
            results,
            ..
        } = request;
        let subject = assignment.subject.name();
        let marks = results.marks.path().display();
        let mut to_copy = Vec::new();
        let bytes = results::read(&results.record)?;
        let record = bytes.map(|bytes| Record::parse(&bytes, &results.record));
        let mut record = record.transpose()?;
        if record.is_none() {
            record = released::adopt(results, assignment, request.list, request.out_of)?;
            to_copy.extend(record.iter().flat_map(|_| results.existing()));
        }
        let record = record.unwrap_or_else(|| Record::new(&subject));
        ensure!(
            record.subject == subject,
            "{marks} is for the marks of {}, which this run would lose. \
             Give each assignment its own --csv",
            record.subject
        );
        ensure!(
            request.list.is_some() || !record.has_class_list,
            "{marks} was made with a class list. Give --class again, or give another --csv"
        );
        let sheet = read_sheet(request, &record)?;
        let out_of = request
            .out_of
            .or(sheet.has_numbers().then_some(sheet.out_of));
        if let (None, Some(max)) = (out_of, record.out_of()) {
            let max = figure(max);
            anyhow::bail!("{marks} has marks, and this run would give none. Add --out-of {max}");
        }
        let mut ledger = Ledger {
            record,
            sheet,
            out_of,
            to_copy,
            taken: Vec::new(),
        };
        ledger.take_edits(request)?;
        Ok(ledger)
    }

    /// Takes some students' work out of the record.
    pub fn forget(&mut self, names: &[String], list: Option<&ClassList>) -> Result<()> {
        for name in names {
            let submissions = &self.record.submissions;
            let class = Class::new(submissions, list);
            let is_it = |handin: &Handin| {
                let is_its = |row: &Row| matches!(row.source, Source::Work(it, _) if std::ptr::eq(it, handin));
                class.named(is_its).contains(name)
            };
            let at = submissions.iter().position(is_it);
            let at = at.ok_or_else(|| unknown("submission", name, class.named(Row::has_work)))?;
            self.record.submissions.remove(at);
        }
        Ok(())
    }

    /// Under `--update`, moves what the teacher typed into the outputs to the sheet of decisions.
    fn take_edits(&mut self, request: &Request) -> Result<()> {
        let results = request.results;
        let written = &self.record.written;
        let class = Class::new(&self.record.submissions, request.list);
        let mut edited: Vec<(PathBuf, Vec<KeyedEdit>)> = Vec::new();

        let path = results.marks.path();
        if let Some(bytes) = results::read(path)? {
            let table = Table::of_marks(&bytes, self.record.out_of())?;
            let edits = table.edits(&written.iter().map(|it| &it.marks).collect::<Vec<_>>());
            let with_key = |mut edit: Edit| {
                // The notes are the teacher's own, and a comment would go to the student.
                edit.typed.comment.clear();
                let named = class.rows.iter().find(|row| row.name == edit.name);
                (Key::parse(&edit.row).or(named.map(|row| row.key)), edit)
            };
            edited.push((path.to_owned(), edits.into_iter().map(with_key).collect()));
        }
        if let Some((system, output)) = &results.upload {
            let table = Table::of_upload(&results::read(output.path())?.unwrap_or_default());
            let versions = written.iter().filter_map(|it| it.uploads.get(system));
            let with_key = |edit: Edit| {
                let is_theirs = |row: &&Row| row.student.is_some() && row.id == edit.row;
                (class.rows.iter().find(is_theirs).map(|row| row.key), edit)
            };
            let edits = table.edits(&versions.collect::<Vec<_>>()).into_iter();
            edited.push((output.path().to_owned(), edits.map(with_key).collect()));
        }
        for (name, bytes) in results.old_feedback(written) {
            let mut digests = written.iter().filter_map(|it| it.feedback.get(&name));
            if !written.is_empty() && !digests.any(|digest| *digest == text_digest(&bytes)) {
                let path = results.feedback.join(name);
                ensure!(request.is_update, "{}", would_lose(&path, "", results));
                self.to_copy.push(path);
            }
        }

        for (path, edits) in edited.into_iter().filter(|(_, edits)| !edits.is_empty()) {
            let names: Vec<String> = edits.iter().map(|it| printable(&it.1.name)).collect();
            let names = format!(" for {}", list_names(&names, "and"));
            ensure!(request.is_update, "{}", would_lose(&path, &names, results));
            let from = path.display();
            let to = results.decisions.display();
            let mut taken = Vec::new();
            for (key, edit) in edits.iter().filter(|it| it.1.typed != Default::default()) {
                let name = printable(&edit.name);
                let entered = self.sheet.enter(*key, &name, &edit.typed);
                entered.with_context(|| format!("cannot move {name}'s row from {from} to {to}"))?;
                taken.push(name);
            }
            if !taken.is_empty() {
                let names = taken.join("; ");
                self.taken.push(format!(
                    "Moved what you typed in {from} to {to}, for: {names}"
                ));
            }
            self.to_copy.push(path);
        }
        Ok(())
    }
}

fn would_lose(path: &Path, whose: &str, results: &Results) -> String {
    format!(
        "{} has been edited{whose}, and this run would lose that. Add --update, which keeps a \
         copy of the file, and moves the marks in a spreadsheet to {}",
        path.display(),
        results.decisions.display()
    )
}

fn read_sheet(request: &Request, record: &Record) -> Result<Sheet> {
    let path = &request.results.decisions;
    ensure!(
        !record.has_decisions || fs::exists(path)?,
        "{} has gone, and your decisions were in it. Put it back. To do without them, put an \
         empty file there",
        path.display()
    );
    let Some(bytes) = results::read(path)? else {
        return Sheet::new(
            &record.subject,
            request.out_of,
            &request.assignment.task.judge,
        );
    };
    let mut sheet = Sheet::parse(&bytes, &record.subject).context(path.display().to_string())?;
    sheet.follow(request.out_of.unwrap_or(sheet.out_of));
    Ok(sheet)
}
