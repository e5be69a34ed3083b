//! The files that marking writes. None replaces a file that marking did not write.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use files::Output;

const FLAG: &str = "grade";

/// The marks file, and what goes beside it.
pub struct Results {
    pub marks: Output,
    pub report: Output,
    pub feedback: PathBuf,
}

impl Results {
    /// Finds out now, and not after the marking, if something cannot be written.
    pub fn claim(csv: &Path) -> Result<Results> {
        let feedback = beside(csv, "-feedback");
        anyhow::ensure!(
            feedback.is_dir() || !feedback.exists(),
            "{} is a file, and the feedback needs a folder of that name",
            feedback.display()
        );
        let marks = claim(csv, FLAG, is_marks)?;
        if csv.is_file() {
            let opened = fs::OpenOptions::new().append(true).open(csv);
            let why = || {
                format!(
                    "cannot write {}; is it open in a spreadsheet?",
                    csv.display()
                )
            };
            opened.with_context(why)?;
        }
        Ok(Results {
            marks,
            report: claim(&beside(csv, "-report.html"), FLAG, is_report)?,
            feedback,
        })
    }

    /// Each file's name and text.
    pub fn write_feedback(&self, feedback: &[(String, String)]) -> Result<()> {
        for (name, text) in feedback {
            claim(&self.feedback.join(name), FLAG, is_feedback)?.write(text.as_bytes())?;
        }
        Ok(())
    }
}

/// Like [`Output::claim`], and makes the folder if need be.
pub fn claim(path: &Path, flag: &str, is_ours: fn(&[u8]) -> bool) -> Result<Output> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(Output::claim(path, flag, is_ours)?)
}

/// `marks-report.html`, for `marks.csv` and `-report.html`.
pub fn beside(csv: &Path, ending: &str) -> PathBuf {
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

/// It opens with a name, an assignment's title and an empty line.
fn is_feedback(old: &[u8]) -> bool {
    let old = String::from_utf8_lossy(old);
    let lines: Vec<&str> = old.split('\n').take(4).collect();
    matches!(lines[..], [_, title, "", _] if title.contains(", step ") && title.contains(": "))
}
