//! `cargo course grade`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use checker::judge::Verdict;
use checker::report::Style;
use course::assignment::Assignment;
use course::assignment::project::is_within;
use course::names::count;
use course::repo::Repo;
use course::step::Step;

use super::report;
use crate::class::{Class, Marked, Row, printable, row_name};
use crate::download::{self, Download, Submission};
use crate::gradebook::{ClassList, Entry, Upload};
use crate::marker::{Against, Marker};
use crate::results::Results;
use crate::score::figure;
use crate::{jobs, sheet};

#[derive(clap::Args)]
#[command(
    after_help = "Marking runs the students' code on this computer, with your rights. \
                        The limits stop accidents, not malice."
)]
pub struct Args {
    /// A step's package name, as `cargo course list` gives it
    step: String,
    /// The school's download, packed or not, or a folder with a folder or a zip for each student
    path: PathBuf,
    /// The marks. The report and the feedback go beside it
    #[arg(long, value_name = "FILE", default_value = "marks.csv")]
    csv: PathBuf,
    /// Give each a mark out of this
    #[arg(long, value_name = "N", value_parser = above_zero)]
    out_of: Option<f64>,
    /// A class list, Moodle's grading worksheet or Canvas's gradebook export, as CSV
    #[arg(long, value_name = "FILE")]
    class: Option<PathBuf>,
    /// The assignment in Canvas's gradebook that the marks are for
    #[arg(long, value_name = "TITLE", requires = "class")]
    column: Option<String>,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
    /// Your own solution, to judge the unseen boards against in place of our answer
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Use only the checks that students can read
    #[arg(long, conflicts_with = "from")]
    no_unseen: bool,
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    let number = text.replace(',', ".").parse::<f64>().ok();
    let number = number.filter(|number| *number > 0.0 && *number <= 1e9);
    number.ok_or("it should be a number above 0, such as 10")
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let step = Step::named(repo, &self.step)?;
        let assignment = Assignment::new(repo, step, self.checks.as_deref())?;
        let title = assignment.title();
        let list = self.class.as_deref().map(ClassList::read).transpose()?;
        let upload = match (&list, &self.class) {
            (Some(list), Some(path)) => {
                Upload::new(list, self.column.as_deref(), &title, self.out_of)
                    .with_context(|| path.display().to_string())?
            }
            _ => None,
        };
        let out_of = self.out_of.or(upload.as_ref().map(|upload| upload.out_of));
        let against = match (&self.from, &self.checks) {
            (Some(solution), _) => Against::Teachers(download::read_one(solution)?),
            (None, None) if !self.no_unseen => Against::Ours,
            _ => Against::Nothing,
        };
        let download = self.open()?;
        let results = Results::claim(&self.csv, upload.as_ref().map(|upload| upload.system))?;

        let submissions = count(download.submissions.len(), "submission");
        report(out, format!("Marking {submissions} for {title}."));
        report(
            out,
            "This runs the students' code on this computer, with your rights.",
        );
        for name in download.skipped.iter().map(|name| printable(name)) {
            report(
                out,
                format!("Skipping {name}, which is not a folder, an archive or Rust code."),
            );
        }
        let marker = Marker::new(repo, &assignment, against).context(STOPPED)?;
        ensure!(
            out_of.is_none() || marker.share(&marker.handouts[0].mark).is_some(),
            "the starting code passes every check already, so no mark can be worked out. Mark this \
             one by eye: leave out --out-of, and give --class only a plain list"
        );
        let unseen = self.about_unseen(&marker);
        report(out, &unseen);
        let marked = mark_all(&download.submissions, &marker, out).context(STOPPED)?;
        let class = Class::new(&marker, marked, list.as_ref());

        let has_ids = list.is_some() || class.rows.iter().any(|row| !row.id.is_empty());
        let page = crate::report::html(&marker, &class, out_of, &unseen, &download.skipped);
        let feedback = class.rows.iter().filter(|row| row.has_work());
        let feedback = feedback.map(|row| (row.name.as_str(), letter(&assignment, row, out_of)));
        results.write_feedback(&feedback.collect::<Vec<_>>())?;
        results.report.write(page.as_bytes())?;
        results.marks.write(&sheet::csv(
            &assignment.checks,
            &class.rows,
            out_of,
            has_ids,
        )?)?;
        if let (Some(upload), Some(list)) = (&upload, &list) {
            let entry = |student| {
                let row = class.row_of(student).filter(|row| row.has_work())?;
                Some(Entry {
                    share: row.share,
                    summary: format!("Rules: {}.", row.mark.summary(assignment.checks.len())),
                    feedback: letter(&assignment, row, Some(upload.out_of)),
                })
            };
            results.write_upload(upload, &Vec::from_iter((0..list.students.len()).map(entry)))?;
        }
        self.sum_up(&assignment, &class, upload.as_ref(), out);
        for (what, path) in results.written() {
            report(out, format!("{what:<10}{}", path.display()));
        }
        for path in results.left_over() {
            let path = path.display();
            report(
                out,
                format!("{path} is not from this run, so do not upload it."),
            );
        }
        Ok(())
    }

    fn open(&self) -> Result<Download> {
        let folder = std::path::absolute(&self.csv)?.with_file_name("");
        let is_beside = folder.canonicalize().ok() == self.path.canonicalize().ok();
        let mut not_work = Results::paths(&self.csv);
        not_work.extend(
            [&self.class, &self.checks, &self.from]
                .into_iter()
                .flatten()
                .cloned(),
        );
        let not_work: Vec<&Path> = not_work.iter().map(PathBuf::as_path).collect();
        let download = Download::open(&self.path, &not_work)?;
        let mut others = std::fs::read_dir(&self.path)
            .into_iter()
            .flatten()
            .flatten();
        ensure!(
            is_beside || !others.any(|work| is_within(&folder, &work.path())),
            "{} is inside a submission, and those are never changed",
            self.csv.display()
        );
        Ok(download)
    }

    fn about_unseen(&self, marker: &Marker) -> String {
        let against = if self.from.is_some() {
            "your solution"
        } else {
            "our answer"
        };
        match &marker.unseen {
            Some(unseen) => format!(
                "Work that passes every rule also plays {}, judged against {against}.",
                count(unseen.count(), "unseen board")
            ),
            None if self.checks.is_some() && self.from.is_none() && !self.no_unseen => {
                "No unseen boards are played, since our answer may not follow your rule. To have \
                 them, give your solution with --from."
                    .into()
            }
            None => "No unseen boards are played.".into(),
        }
    }

    fn sum_up(
        &self,
        assignment: &Assignment,
        class: &Class,
        upload: Option<&Upload>,
        out: &mut dyn Write,
    ) {
        report(out, "");
        for (rule, check) in assignment
            .checks
            .iter()
            .enumerate()
            .filter(|_| self.checks.is_some())
        {
            let tried = class
                .rows
                .iter()
                .flat_map(|row| row.mark.verdicts().get(rule).copied());
            let tried: Vec<&Verdict> = tried.collect();
            if let [Verdict::Unwired(why), _, ..] = tried[..]
                && tried.iter().all(|one| matches!(one, Verdict::Unwired(_)))
            {
                let name = &check.name;
                report(
                    out,
                    format!("No game could play {name}.scene. Is it mistyped? {why}"),
                );
            }
        }
        let named = |status| {
            let rows = class
                .rows
                .iter()
                .filter(move |row| row.mark.status() == status);
            rows.map(|row| row.name.as_str()).collect::<Vec<_>>()
        };
        if !named("missing").is_empty() {
            report(out, format!("Missing: {}", named("missing").join("; ")));
        }
        class.queries.iter().for_each(|query| report(out, query));
        if let Some(upload) = upload {
            let (heading, most) = (printable(&upload.heading), figure(upload.out_of));
            report(
                out,
                format!("The upload fills the column \"{heading}\", out of {most}."),
            );
        }
        let handed_in = class.rows.iter().filter(|row| row.has_work()).count();
        report(
            out,
            format!(
                "Passed every rule: {} of {handed_in}.",
                named("passed").len()
            ),
        );
    }
}

const STOPPED: &str = "marking has stopped, and no marks were written";

/// A student's feedback.
fn letter(assignment: &Assignment, row: &Row, out_of: Option<f64>) -> String {
    let style = Style {
        step: &assignment.step.name(),
        more_hints: "README.md has more hints.",
        ..Style::default()
    };
    let mark = row.share.zip(out_of);
    let mark =
        mark.map(|(share, most)| format!("Mark: {} out of {}", figure(share * most), figure(most)));
    let opening = mark.iter().chain(&row.mark.notes);
    let opening: String = opening.map(|line| format!("{line}.\n\n")).collect();
    let feedback = row.mark.feedback(&assignment.checks, &style);
    format!(
        "{}\n{}\n\n{opening}{feedback}",
        row.name,
        assignment.title()
    )
}

/// Prints each as it is done. The marks come back in the order given.
fn mark_all<'a>(
    submissions: &'a [Submission],
    marker: &Marker,
    out: &mut dyn Write,
) -> Result<Vec<Marked<'a>>> {
    let mark_one = |submission: &Submission| {
        let found = submission.read(&marker.answer)?.into_iter();
        let marks = found.map(|found| Ok((found.place, marker.mark(found.work)?)));
        marks.collect::<Result<Vec<_>>>()
    };
    let mut marked: Vec<Marked> = submissions
        .iter()
        .map(|one| (&one.owner, Vec::new()))
        .collect();
    let (mut done, total) = (0, marker.assignment.checks.len());
    let named = |one: &Submission| {
        mark_one(one).with_context(|| format!("at {}", printable(&one.owner.name)))
    };
    jobs::each(submissions, named, |at, marks| {
        done += 1;
        for (place, mark) in &marks {
            let (name, summary) = (row_name(&marked[at].0.name, place), mark.summary(total));
            let notes: String = mark
                .all_notes()
                .iter()
                .map(|note| format!(". {}", printable(note)))
                .collect();
            report(
                out,
                format!("[{done}/{}] {name}: {summary}{notes}", submissions.len()),
            );
        }
        marked[at].1 = marks;
    })?;
    Ok(marked)
}
