//! The files that marking writes. None replaces a file that marking did not write.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use files::{Output, write_whole};

use crate::download::System;
use crate::edits::text_digest;
use crate::gradebook::{FilledUpload, Upload};
use crate::grid::Grid;
use crate::marks_csv::FIRST;
use crate::names::Names;
use crate::record::{Record, Table, Written};

const COMMAND: &str = "grade";
// What each output adds to the stem of the marks file's name.
const REPORT: &str = "-report.html";
const FEEDBACK: &str = "-feedback";
const MOODLE: &str = "-moodle.csv";
const MOODLE_FEEDBACK: &str = "-moodle-feedback.zip";
const CANVAS: &str = "-canvas.csv";
const DECISIONS: &str = "-decisions.csv";
const RECORD: &str = "-record.json";
const COPIES: &str = "-earlier";

/// The marks file, and what goes beside it.
pub struct Results {
    pub marks: Output,
    pub report: Output,
    pub feedback: PathBuf,
    pub upload: Option<(System, Output)>,
    feedback_upload: Option<Output>,
    /// These two are known to be ours once they have been read.
    pub decisions: PathBuf,
    pub record: PathBuf,
}

/// All that one run writes, besides the record.
#[derive(Default)]
pub struct Contents {
    pub decisions: Vec<u8>,
    pub marks: Vec<u8>,
    pub out_of: Option<f64>,
    pub report: String,
    /// With the name that each is for.
    pub feedback: Vec<(String, String)>,
    pub upload: Vec<u8>,
    pub feedback_upload: Vec<u8>,
}

impl Results {
    /// Every one that a run may write.
    pub fn paths(csv: &Path) -> Vec<PathBuf> {
        let others = [
            REPORT,
            FEEDBACK,
            MOODLE,
            MOODLE_FEEDBACK,
            CANVAS,
            DECISIONS,
            RECORD,
            COPIES,
        ];
        let others = others.into_iter().map(|suffix| beside(csv, suffix));
        others.chain([csv.to_owned()]).collect()
    }

    /// Finds out now, and not after the marking, if something cannot be written.
    pub fn claim(csv: &Path, system: Option<System>) -> Result<Results> {
        let feedback = beside(csv, FEEDBACK);
        anyhow::ensure!(
            feedback.is_dir() || !feedback.exists(),
            "{} is a file, and the feedback needs a folder of that name",
            feedback.display()
        );
        let marks = claim_sheet(csv, is_marks)?;
        let report = claim(&beside(csv, REPORT), COMMAND, is_report)?;
        let mut upload = None;
        if let Some(system) = system {
            upload = Some((system, claim_sheet(&upload_path(csv, system), is_upload)?));
        }
        let mut feedback_upload = None;
        if system == Some(System::Moodle) {
            let path = beside(csv, MOODLE_FEEDBACK);
            feedback_upload = Some(claim(&path, COMMAND, Upload::is_feedback)?);
        }
        let decisions = claim_sheet(&beside(csv, DECISIONS), |_| true)?;
        let record = claim(&beside(csv, RECORD), COMMAND, |_| true)?;
        Ok(Results {
            marks,
            report,
            feedback,
            upload,
            feedback_upload,
            decisions: decisions.path().to_owned(),
            record: record.path().to_owned(),
        })
    }

    /// Where each system's upload goes.
    pub fn uploads(&self) -> [(System, PathBuf); 2] {
        [System::Moodle, System::Canvas].map(|it| (it, upload_path(self.marks.path(), it)))
    }

    /// The files that are there now, and that a run would replace.
    pub fn existing(&self) -> Vec<PathBuf> {
        let feedback = self.old_feedback(&[]).into_iter();
        let mut paths: Vec<PathBuf> = self.written().iter().map(|it| it.1.to_owned()).collect();
        paths.extend(feedback.map(|(name, _)| self.feedback.join(name)));
        paths.retain(|path| path.is_file());
        paths
    }

    /// The name and the contents of each file of feedback that an earlier run wrote. With no
    /// record of what was `written`, that is each file that looks like one.
    pub fn old_feedback(&self, written: &[Written]) -> Vec<(String, Vec<u8>)> {
        let read = |name: String| {
            let bytes = fs::read(self.feedback.join(&name)).ok()?;
            let is_ours = match written {
                [] => is_as_we_named(name.strip_suffix(".txt")?, &bytes),
                _ => written.iter().any(|it| it.feedback.contains_key(&name)),
            };
            is_ours.then_some((name, bytes))
        };
        self.feedback_names().into_iter().filter_map(read).collect()
    }

    fn feedback_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.feedback).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        names.filter(|name| name.ends_with(".txt")).collect()
    }

    /// Copies some outputs into a new folder, and returns its path.
    pub fn keep_copies(&self, paths: &[PathBuf]) -> Result<PathBuf> {
        let copies = beside(self.marks.path(), COPIES);
        let mut folders = (1..).map(|number: u32| copies.join(number.to_string()));
        let folder = folders.find(|it| !it.exists()).context("no name is free")?;
        for path in paths {
            let bytes = read(path)?.unwrap_or_default();
            let within = path.strip_prefix(self.marks.path().with_file_name(""))?;
            engine::folder::write(&folder.join(within), bytes)?;
        }
        Ok(folder)
    }

    /// Writes everything, in an order that lets the next run carry on from wherever this one stops.
    pub fn write(&self, record: &mut Record, contents: Contents) -> Result<()> {
        let old = self.old_feedback(&record.written);
        let old: Vec<String> = old.into_iter().map(|(name, _)| name).collect();
        let mut names = Names::default();
        // No feedback may take the name of a file of the teacher's.
        for name in self.feedback_names().iter().filter(|it| !old.contains(it)) {
            names.unique(name.trim_end_matches(".txt"));
        }
        let feedback = contents.feedback.iter();
        let feedback = feedback.map(|(name, text)| (names.file(name) + ".txt", text.as_bytes()));
        let feedback: Vec<(String, &[u8])> = feedback.collect();

        let mut written = record.written.last().cloned().unwrap_or_default();
        written.marks = Table::of_marks(&contents.marks, contents.out_of)?;
        let digests = feedback.iter();
        written.feedback = digests
            .map(|(name, text)| (name.clone(), text_digest(text)))
            .collect();
        if let Some((system, _)) = self.upload {
            written
                .uploads
                .insert(system, Table::of_upload(&contents.upload));
        }
        if read(&self.decisions)?.as_ref() != Some(&contents.decisions) {
            write_whole(&self.decisions, &contents.decisions)?;
        }
        record.written.push(written.clone());
        write_whole(&self.record, &serde_json::to_vec(record)?)?;

        // These go first, since on some disks an old `jo.txt` and a new `Jo.txt` are one file.
        for name in old.iter().filter(|it| !written.feedback.contains_key(*it)) {
            let path = self.feedback.join(name);
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        for (name, text) in feedback {
            claim(&self.feedback.join(name), COMMAND, |_| true)?.write(text)?;
        }
        self.report.write(contents.report.as_bytes())?;
        self.marks.write(&contents.marks)?;
        if let Some((_, output)) = &self.upload {
            output.write(&contents.upload)?;
        }
        if let Some(output) = &self.feedback_upload {
            output.write(&contents.feedback_upload)?;
        }
        record.written = vec![written];
        Ok(write_whole(&self.record, &serde_json::to_vec(record)?)?)
    }

    /// The uploads beside the marks that this run did not write, and that may now be wrong.
    pub fn left_over(&self) -> Vec<PathBuf> {
        let written = self.written();
        let uploads = [MOODLE, MOODLE_FEEDBACK, CANVAS];
        let uploads = uploads.map(|suffix| beside(self.marks.path(), suffix));
        let is_old = |path: &PathBuf| path.is_file() && written.iter().all(|new| new.1 != path);
        uploads.into_iter().filter(is_old).collect()
    }

    /// A spreadsheet's own file of the decisions, if one was saved after the CSV file.
    pub fn unread_decisions(&self) -> Option<PathBuf> {
        let saved = |path: &Path| fs::metadata(path).and_then(|it| it.modified()).ok();
        let others = ["xlsx", "xls", "ods", "numbers"].map(|it| self.decisions.with_extension(it));
        others
            .into_iter()
            .find(|it| saved(it) > saved(&self.decisions))
    }

    /// What each is, and where.
    pub fn written(&self) -> Vec<(&str, &Path)> {
        let mut written = vec![
            ("Marks:", self.marks.path()),
            ("Report:", self.report.path()),
            ("Feedback:", &self.feedback),
            ("Decisions:", &self.decisions),
        ];
        let table = self.upload.iter().map(|(_, output)| output);
        let uploads = table.chain(&self.feedback_upload);
        written.extend(uploads.map(|upload| ("Upload:", upload.path())));
        written
    }
}

/// `None` if the file is not there, or is empty.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes).filter(|bytes| !bytes.is_empty())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// On Windows, a spreadsheet locks the file that it has open.
fn claim_sheet(path: &Path, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    let output = claim(path, COMMAND, is_ours)?;
    if path.is_file() {
        let opened = fs::OpenOptions::new().append(true).open(path);
        let path = path.display();
        opened.with_context(|| format!("cannot write {path}; is it open in a spreadsheet?"))?;
    }
    Ok(output)
}

/// Like [`Output::claim`], and makes the folder if need be.
pub fn claim(path: &Path, command: &str, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Output::claim(path, command, is_ours)?)
}

/// `marks-report.html`, for `marks.csv` and `-report.html`.
fn beside(csv: &Path, suffix: &str) -> PathBuf {
    let mut name = csv.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    csv.with_file_name(name)
}

fn upload_path(csv: &Path, system: System) -> PathBuf {
    match system {
        System::Moodle => beside(csv, MOODLE),
        System::Canvas => beside(csv, CANVAS),
    }
}

fn is_marks(old: &[u8]) -> bool {
    Grid::parse(old, &FIRST).is_ok()
}

fn is_upload(old: &[u8]) -> bool {
    Upload::is_table(old) || FilledUpload::parse(old).is_some()
}

fn is_report(old: &[u8]) -> bool {
    // The template has the line ends of the checkout.
    let old = String::from_utf8_lossy(old).replace("\r\n", "\n");
    old.starts_with("<!doctype html>\n<html lang=\"en-GB\">") && old.contains("<title>Marks for ")
}

/// Whether a file is feedback under its student's name.
/// A copy under any other name is the teacher's.
fn is_as_we_named(stem: &str, old: &[u8]) -> bool {
    let text = String::from_utf8_lossy(old);
    let ours = Names::default().file(text.lines().next().unwrap_or_default());
    let is_a_count = |rest: &str| {
        let count = rest.strip_prefix(" (").and_then(|it| it.strip_suffix(')'));
        rest.is_empty() || count.is_some_and(|count| count.parse::<u32>().is_ok())
    };
    is_feedback(old) && stem.strip_prefix(&ours).is_some_and(is_a_count)
}

/// Feedback opens with a name, an assignment's title and an empty line.
fn is_feedback(old: &[u8]) -> bool {
    let old = String::from_utf8_lossy(old);
    let lines: Vec<&str> = old.split('\n').take(4).collect();
    let kinds = [", step ", " challenge: ", "Exercises: "];
    let is_a_title = |line: &str| line.contains(": ") && kinds.iter().any(|it| line.contains(it));
    matches!(lines[..], [_, title, "", _] if is_a_title(title))
}
