//! A step with the bodies of some functions taken out. A gap names its function, so it follows the
//! code.

use anyhow::Result;
use serde::Deserialize;

use crate::code::replacement::Replacement;
use crate::code::{TODO, items};
use crate::folder::Files;
use crate::step;

/// A `[[gap]]` of a task.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gap {
    pub file: String,
    #[serde(rename = "function")]
    pub item: String,
    /// What the function is to do.
    pub job: String,
    /// What it returns meanwhile, so that the game runs.
    stand_in: Option<String>,
    /// Whether `--gaps` leaves it whole, so that a handout is no more than a lesson's work.
    #[serde(default)]
    pub only_in_chapter: bool,
    pub turn: Option<Brief>,
}

/// A `[gap.turn]`: what else a chapter needs, to have its reader write the gap.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brief {
    pub judge: Judge,
    /// The job of a turn that changes a function, or that the reader designs.
    pub job: Option<String>,
    /// Whether the reader chooses the names, the signatures and the types too.
    #[serde(default)]
    pub own_design: bool,
    /// From a nudge to a plan. A rule's own hint comes before these.
    pub hints: Vec<String>,
    /// Why our code is written as it is.
    pub why: String,
}

/// What decides whether a turn is done.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    /// The step's rule of this name holds.
    Rule(String),
    /// The test of this name, which the chapter has given, passes.
    Test(String),
    /// The reader's own tests pass, and one of them fails once this bug is put into their code.
    Catches(Replacement),
}

impl Gap {
    pub fn open(&self, path: &str, text: &str) -> Result<String> {
        let job = checker::report::wrap(&format!("TODO: {}", self.job));
        let mut body: String = job.lines().map(|line| format!("// {line}\n")).collect();
        if let Some(stand_in) = &self.stand_in {
            body += "// Replace the next line. It only keeps the game running meanwhile.\n";
            body += stand_in;
        }
        items::with_body(path, text, &self.item, &body)
    }
}

pub fn make(mut files: Files, gaps: &[Gap]) -> Result<Files> {
    for gap in gaps.iter().filter(|gap| !gap.only_in_chapter) {
        let path = step::resolve_file(&gap.file, files.keys())?;
        let text = gap.open(&path, str::from_utf8(&files[&path])?)?;
        files.insert(path, text.into());
    }
    Ok(files)
}

/// The file and line of each gap that still has its TODO.
pub fn still_marked(code: &Files) -> Vec<String> {
    let mut places = Vec::new();
    for (path, bytes) in code {
        let text = String::from_utf8_lossy(bytes);
        let marked = (1..)
            .zip(text.lines())
            .filter(|(_, line)| line.contains(TODO));
        places.extend(marked.map(|(number, _)| format!("{path}:{number}")));
    }
    places
}

#[test]
fn a_gap_is_found_by_its_todo() {
    let code = Files::from([("src/a.rs".into(), "fn a() {\n    // TODO: Add.\n}".into())]);
    assert_eq!(still_marked(&code), ["src/a.rs:2"]);
}
