//! `cargo course grade`: marks a class's work, and writes the marks, the report and the feedback.

mod marking;
mod outputs;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use engine::assignment::Assignment;
use engine::build::seal::Seal;
use engine::exercise::Topic;
use engine::folder::is_within;
use engine::names::count;
use engine::repo::Repo;
use engine::subject::Subject;

use super::report;
use crate::download::{self, Download};
use crate::gradebook::{ClassList, Upload};
use crate::grid::number;
use crate::ledger::{Ledger, Request};
use crate::marker::{Against, Marker};
use crate::names::printable;
use crate::record::{Settings, digest};
use crate::results::Results;

const STOPPED: &str = "marking has stopped, and no marks were written";

/// What one run of `grade` marks with.
struct Run<'a> {
    request: &'a Request<'a>,
    marker: &'a Marker<'a>,
    upload: Option<&'a Upload<'a>>,
    /// What was done about the unseen boards.
    unseen: &'a str,
    /// The files that were no one's work.
    skipped: &'a [String],
}

#[derive(clap::Args)]
pub struct Args {
    /// The name of a step, a challenge or a topic of exercises
    step: String,
    /// The downloaded submissions (zipped or not), or a folder with a folder or zip per student
    path: PathBuf,
    /// The CSV file for the marks. The report and the feedback are written beside it
    #[arg(long, value_name = "FILE", default_value = "marks.csv")]
    csv: PathBuf,
    /// Give each submission a mark, with this as the maximum
    #[arg(long, value_name = "N", value_parser = above_zero)]
    out_of: Option<f64>,
    /// A class list, Moodle's grading worksheet or Canvas's gradebook export, as CSV
    #[arg(long, value_name = "FILE")]
    class: Option<PathBuf>,
    /// The assignment in Canvas's gradebook that the marks are for
    #[arg(long, value_name = "TITLE", requires = "class")]
    column: Option<String>,
    /// Who is in which group, as Canvas exports it
    #[arg(long, value_name = "FILE", requires = "class")]
    groups: Option<PathBuf>,
    /// Use a teacher's checks in place of ours
    #[arg(long, value_name = "DIR")]
    checks: Option<PathBuf>,
    /// Your own solution. It replaces our answer as the correct result for the unseen boards
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Use only the checks that students can read
    #[arg(long, conflicts_with = "from")]
    no_unseen: bool,
    /// Give one part of the task another weight, such as `level=2`. You can repeat this option
    #[arg(long, value_name = "PART=N", value_parser = weight)]
    weight: Vec<(String, f64)>,
    /// Keep the marks that exist, and add any work that is new or has changed
    #[arg(long)]
    update: bool,
    /// Take this student's earlier work out of the marks. You can repeat this option
    #[arg(long, value_name = "NAME")]
    forget: Vec<String>,
}

fn above_zero(text: &str) -> Result<f64, &'static str> {
    let number = number(text).filter(|number| *number > 0.0 && *number <= 1e9);
    number.ok_or("it should be a number above 0, such as 10")
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let usage = "it should be a part's name and a number from 0 up, such as level=2";
    let (part, weight) = text.rsplit_once('=').ok_or(usage)?;
    let weight = number(weight).filter(|weight| (0.0..=1e9).contains(weight));
    Ok((part.trim().to_owned(), weight.ok_or(usage)?))
}

impl Args {
    pub fn run(self, repo: &Repo, out: &mut dyn Write) -> Result<()> {
        let subject = if Topic::exists(repo, &self.step) {
            let has_own_rules = self.checks.is_some() || self.from.is_some();
            ensure!(
                !has_own_rules,
                "exercises have their own tests, so leave out --checks and --from"
            );
            Subject::Topic(Topic::load(repo, &self.step)?.into())
        } else {
            Subject::named(repo, &self.step)?
        };
        let assignment = Assignment::new(repo, subject, self.checks.as_deref())?;
        let title = assignment.title();
        let read = |path| ClassList::read(path)?.with_groups(self.groups.as_deref());
        let list = self.class.as_deref().map(read).transpose()?;
        let upload = match (&list, &self.class) {
            (Some(list), Some(path)) => {
                Upload::new(list, self.column.as_deref(), &title, self.out_of)
                    .with_context(|| path.display().to_string())?
            }
            _ => None,
        };
        let out_of = self.out_of.or(upload.as_ref().map(|upload| upload.out_of));
        let has_unseen_boards = assignment.subject.step().is_some();
        let against = match (&self.from, &self.checks) {
            (Some(solution), _) => Against::Teachers(download::read_one(solution)?),
            (None, None) if !self.no_unseen && has_unseen_boards => Against::Ours,
            _ => Against::Nothing,
        };
        let solution = match &against {
            Against::Teachers(files) => Some(digest(files.values())),
            _ => None,
        };
        let download = self.open()?;
        let owners = download.submissions.iter().map(|one| &one.owner);
        let upload = upload.map(|it| it.with_owners(owners)).transpose()?;
        let results = Results::claim(&self.csv, upload.as_ref().map(|upload| upload.system))?;
        let request = Request {
            assignment: &assignment,
            list: list.as_ref(),
            results: &results,
            out_of,
            is_update: self.update,
        };
        let mut earlier = Ledger::open(&request)?;
        earlier.forget(&self.forget, request.list)?;

        let submissions = count(download.submissions.len(), "submission");
        report(out, format!("Marking {submissions} for {title}."));
        report(out, Seal::get(repo).context(STOPPED)?.to_string());
        for name in &download.skipped {
            let why = "which is not a folder, an archive or Rust code";
            report(out, format!("Skipping {}, {why}.", printable(name)));
        }
        let mut marker = Marker::new(repo, &assignment, against).context(STOPPED)?;
        marker.set_weights(&self.weight)?;
        ensure!(
            out_of.is_none() || marker.can_give_marks(),
            "the starting code passes every check already, so no mark can be worked out. \
             Mark this step by hand: leave out --out-of, and give --class only a plain list"
        );
        let unseen = self.about_unseen(&marker);
        report(out, &unseen);
        let parts = marker.describe_parts();
        for line in parts.lines() {
            report(out, line);
        }
        let mut checks = Vec::new();
        for check in assignment.checks.iter() {
            checks.extend(check.files()?.into_iter().map(|(_, bytes)| bytes));
        }
        let settings = Settings {
            checks: digest(checks),
            unseen: marker.unseen.as_ref().map(|_| solution.unwrap_or_default()),
            parts,
            out_of,
            upload_out_of: upload.as_ref().map(|upload| upload.out_of),
        };
        let written = std::mem::take(&mut earlier.record.written);
        let marked = marking::mark(
            repo,
            &request,
            &download,
            earlier.record,
            &marker,
            &settings,
            out,
        )?;

        // The teacher may have typed more while the work was being marked.
        let mut ledger = Ledger::open(&request)?;
        ensure!(
            ledger.record.written == written,
            "another run has changed {} since this one began. Mark again, with --update",
            self.csv.display()
        );
        ledger.record.settings = Some(settings);
        let kept = marked.handins[..marked.kept].iter().map(|it| &it.owner);
        let upload = upload.map(|it| it.with_owners(kept)).transpose()?;
        let run = Run {
            request: &request,
            marker: &marker,
            upload: upload.as_ref(),
            unseen: &unseen,
            skipped: &download.skipped,
        };
        run.finish(ledger, marked, out)
    }

    fn open(&self) -> Result<Download> {
        let folder = std::path::absolute(&self.csv)?.with_file_name("");
        let is_beside = folder.canonicalize().ok() == self.path.canonicalize().ok();
        let mut excluded = Results::paths(&self.csv);
        let inputs = [&self.class, &self.groups, &self.checks, &self.from];
        excluded.extend(inputs.into_iter().flatten().cloned());
        let excluded: Vec<&Path> = excluded.iter().map(PathBuf::as_path).collect();
        let download = Download::open(&self.path, &excluded)?;
        let listing = std::fs::read_dir(&self.path);
        let mut others = listing.into_iter().flatten().flatten();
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
                "Work that passes every rule also plays {},\njudged against {against}.",
                count(unseen.count(), "unseen board")
            ),
            None if marker.assignment.subject.step().is_none() => {
                "Only a step has unseen boards.".into()
            }
            None if self.checks.is_some() && self.from.is_none() && !self.no_unseen => {
                "No unseen boards are played, since our answer may not follow your rule. To play \
                 them, give your solution with --from."
                    .into()
            }
            None => "No unseen boards are played.".into(),
        }
    }
}
