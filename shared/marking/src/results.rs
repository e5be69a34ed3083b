//! The files that marking writes. None replaces a file that marking did not write.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use files::Output;

use crate::download::System;
use crate::gradebook::{Entry, Upload};
use crate::names::Names;

const FLAG: &str = "grade";
const REPORT: &str = "-report.html";
const FEEDBACK: &str = "-feedback";
const MOODLE: &str = "-moodle.csv";
const MOODLE_FEEDBACK: &str = "-moodle-feedback.zip";
const CANVAS: &str = "-canvas.csv";

/// The marks file, and what goes beside it.
pub struct Results {
    pub marks: Output,
    pub report: Output,
    feedback: PathBuf,
    upload: Option<Output>,
    feedback_upload: Option<Output>,
}

impl Results {
    /// Every one that a run may write.
    pub fn paths(csv: &Path) -> Vec<PathBuf> {
        let others = [REPORT, FEEDBACK, MOODLE, MOODLE_FEEDBACK, CANVAS];
        let others = others.into_iter().map(|ending| beside(csv, ending));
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
        let (upload, feedback_upload) = match system {
            None => (None, None),
            Some(System::Moodle) => (Some(MOODLE), Some(MOODLE_FEEDBACK)),
            Some(System::Canvas) => (Some(CANVAS), None),
        };
        let zip = |ending| claim(&beside(csv, ending), FLAG, Upload::is_feedback);
        let table = |ending| claim_sheet(&beside(csv, ending), Upload::is_table);
        Ok(Results {
            marks: claim_sheet(csv, is_marks)?,
            report: claim(&beside(csv, REPORT), FLAG, is_report)?,
            feedback,
            upload: upload.map(table).transpose()?,
            feedback_upload: feedback_upload.map(zip).transpose()?,
        })
    }

    /// Each name and its feedback. Any from an earlier run goes, and a teacher's own files stay.
    pub fn write_feedback(&self, feedback: &[(&str, String)]) -> Result<()> {
        let (mut names, mut stale) = (Names::default(), Vec::new());
        for old in fs::read_dir(&self.feedback).into_iter().flatten().flatten() {
            let name = old.file_name().to_string_lossy().into_owned();
            match name.strip_suffix(".txt") {
                Some(stem) if fs::read(old.path()).is_ok_and(|old| is_as_we_named(stem, &old)) => {
                    stale.push(old.path())
                }
                Some(taken) => drop(names.unique(taken)),
                None => {}
            }
        }
        let place = |(name, _): &(&str, String)| self.feedback.join(names.file(name) + ".txt");
        let paths: Vec<PathBuf> = feedback.iter().map(place).collect();
        // These go first, since on some disks an old `jo.txt` and a new `Jo.txt` are one file.
        for path in stale.iter().filter(|path| !paths.contains(path)) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        for (path, (_, text)) in paths.iter().zip(feedback) {
            claim(path, FLAG, is_feedback)?.write(text.as_bytes())?;
        }
        Ok(())
    }

    pub fn write_upload(&self, upload: &Upload, entries: &[Option<Entry>]) -> Result<()> {
        if let Some(output) = &self.upload {
            output.write(&upload.table(entries)?)?;
        }
        if let Some(output) = &self.feedback_upload {
            output.write(&upload.feedback(entries)?)?;
        }
        Ok(())
    }

    /// The uploads beside the marks that this run did not write, and that may now be wrong.
    pub fn left_over(&self) -> Vec<PathBuf> {
        let written = self.written();
        let uploads = [MOODLE, MOODLE_FEEDBACK, CANVAS];
        let uploads = uploads.map(|ending| beside(self.marks.path(), ending));
        let is_old = |path: &PathBuf| path.is_file() && written.iter().all(|new| new.1 != path);
        uploads.into_iter().filter(is_old).collect()
    }

    /// What each is, and where.
    pub fn written(&self) -> Vec<(&str, &Path)> {
        let mut written = vec![
            ("Marks:", self.marks.path()),
            ("Report:", self.report.path()),
            ("Feedback:", &self.feedback),
        ];
        let uploads = self.upload.iter().chain(&self.feedback_upload);
        written.extend(uploads.map(|upload| ("Upload:", upload.path())));
        written
    }
}

/// On Windows, a spreadsheet locks the file that it has open.
fn claim_sheet(path: &Path, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    let output = claim(path, FLAG, is_ours)?;
    if path.is_file() {
        let why = || {
            format!(
                "cannot write {}; is it open in a spreadsheet?",
                path.display()
            )
        };
        fs::OpenOptions::new()
            .append(true)
            .open(path)
            .with_context(why)?;
    }
    Ok(output)
}

/// Like [`Output::claim`], and makes the folder if need be.
pub fn claim(path: &Path, flag: &str, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Output::claim(path, flag, is_ours)?)
}

/// `marks-report.html`, for `marks.csv` and `-report.html`.
fn beside(csv: &Path, ending: &str) -> PathBuf {
    let mut name = csv.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    csv.with_file_name(name)
}

fn is_marks(old: &[u8]) -> bool {
    old.starts_with("\u{feff}name,status,passed,total".as_bytes())
}

fn is_report(old: &[u8]) -> bool {
    let old = String::from_utf8_lossy(old);
    old.starts_with("<!doctype html>\n<html lang=\"en-GB\">") && old.contains("<title>Marks for ")
}

/// Feedback under its student's name. A copy under any other name is the teacher's.
fn is_as_we_named(stem: &str, old: &[u8]) -> bool {
    let text = String::from_utf8_lossy(old);
    let ours = Names::default().file(text.lines().next().unwrap_or_default());
    let is_a_count = |rest: &str| {
        let count = rest.strip_prefix(" (").and_then(|it| it.strip_suffix(')'));
        rest.is_empty() || count.is_some_and(|count| count.parse::<u32>().is_ok())
    };
    is_feedback(old) && stem.strip_prefix(&ours).is_some_and(is_a_count)
}

/// It opens with a name, an assignment's title and an empty line.
fn is_feedback(old: &[u8]) -> bool {
    let old = String::from_utf8_lossy(old);
    let lines: Vec<&str> = old.split('\n').take(4).collect();
    matches!(lines[..], [_, title, "", _] if title.contains(", step ") && title.contains(": "))
}
