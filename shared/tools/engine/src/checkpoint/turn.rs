//! "Your turn": a listing that the chapter holds back, so that the reader writes it.
//!
//! Its data is a [`Gap`] of the step's task. The checkpoint that follows it judges it.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use crate::code::changes::FileChanges;
use crate::code::edit::Edit;
use crate::code::{Source, items, select};
use crate::folder::Files;
use crate::step::Step;
use crate::task::gaps::{Brief, Gap, Judge};

pub struct Turn {
    /// Its name in a learner's record.
    pub id: String,
    /// "write `flood`".
    pub title: String,
    pub job: String,
    pub brief: Brief,
    pub path: String,
    /// The edits that give the signatures, each with a TODO in it. Only a new function has one.
    pub stub: Vec<Edit>,
    /// The file as the reader has it when they begin to write, and as we have it afterwards.
    pub start: Arc<Source>,
    pub end: Arc<Source>,
    /// The names of the items that differ between those two.
    pub items: Vec<String>,
    /// Our lines, in runs that each make sense alone.
    pub lines: Vec<Vec<String>>,
    /// The gaps that have a stub.
    stubbed: Vec<Gap>,
}

impl Turn {
    /// Makes a turn of the change from the reader's `file` to the text `end`, and takes its gaps out
    /// of `gaps`. Also returns the edits that give our answer.
    pub(super) fn new(
        step: Step,
        file: &mut FileChanges,
        end: &str,
        gaps: &mut Vec<Gap>,
    ) -> Result<(Turn, Vec<Edit>)> {
        let path = file.path.clone();
        let before = Source::parse(&path, &file.current())?;
        let after = Source::parse(&path, end)?;
        let changed = items::changed(&before, &after);
        let is_changed = |gap: &mut Gap| {
            let function = items::function(&after, &gap.item);
            path.ends_with(&gap.file) && function.is_ok_and(|it| changed.contains(&it.name))
        };
        let mut gaps: Vec<Gap> = gaps.extract_if(.., is_changed).collect();
        let mut briefs = gaps
            .iter_mut()
            .filter_map(|gap| Some((gap.item.clone(), gap.turn.take()?)));
        let (Some((name, brief)), None) = (briefs.next(), briefs.next()) else {
            bail!("exactly one function here must have a `[[gap]]` with a `[gap.turn]`");
        };

        let is_new = |gap: &Gap| items::function(&before, &gap.item).is_err();
        let has_stub = !brief.own_design && gaps.iter().all(is_new);
        ensure!(
            has_stub || brief.job.is_some(),
            "this turn gives no signature, so its `[gap.turn]` needs a `job`"
        );
        let names = gaps.iter().map(|gap| format!("`{}`", gap.item));
        let names = names.collect::<Vec<_>>().join(" and ");
        let title = match &brief.judge {
            Judge::Catches(_) => "write a test".into(),
            _ if brief.own_design => "design it yourself".into(),
            _ if has_stub => format!("write {names}"),
            _ => format!("change {names}"),
        };
        let job = brief.job.clone().unwrap_or_else(|| jobs(&gaps));

        let mut stub = Vec::new();
        if has_stub {
            let open = |text: String, gap: &Gap| gap.open(&path, &text);
            stub = file.change_to(gaps.iter().try_fold(end.to_owned(), open)?)?;
        } else {
            gaps.clear();
        }
        let start = Source::parse(&path, &file.current())?;
        let edits = file.change_to(end.to_owned())?;
        let body = |gap: &Gap| Ok(items::body(&after, items::function(&after, &gap.item)?).into());
        let added = |edit: &Edit| edit.added().map(str::to_owned).collect();
        let lines = if has_stub {
            gaps.iter().map(body).collect::<Result<_>>()?
        } else {
            edits.iter().map(added).collect()
        };
        let turn = Turn {
            id: id(step, &name),
            title,
            job,
            brief,
            path,
            stub,
            items: items::changed(&start, &after),
            start,
            end: after,
            lines,
            stubbed: gaps,
        };
        Ok((turn, edits))
    }

    /// The name of the rule that judges it, if one does.
    pub fn rule(&self) -> Option<&str> {
        match &self.brief.judge {
            Judge::Rule(name) => Some(name),
            _ => None,
        }
    }

    /// Whether a test that the chapter gives judges it, and some code does not have that test.
    pub fn lacks_its_test(&self, code: &Files) -> bool {
        let Judge::Test(name) = &self.brief.judge else {
            return false;
        };
        let mut texts = code.values().map(|bytes| String::from_utf8_lossy(bytes));
        !texts.any(|text| text.contains(&format!("fn {name}(")))
    }

    /// Whether it writes or changes a function of this name.
    pub fn has_function(&self, path: &str, name: &str) -> bool {
        self.path == path
            && self
                .items
                .iter()
                .any(|item| select::last_segment(item) == name)
    }

    /// The code at its checkpoint, without our answer.
    pub fn untouched(&self, mut files: Files) -> Result<Files> {
        let mut text = self.start.lines.join("\n") + "\n";
        if !self.stubbed.is_empty() {
            text = String::from_utf8_lossy(&files[&self.path]).into_owned();
        }
        for gap in &self.stubbed {
            text = gap.open(&self.path, &text)?;
        }
        files.insert(self.path.clone(), text.into());
        Ok(files)
    }

    /// Our answer: each item that the turn adds or changes, whole.
    pub fn answer(&self) -> String {
        let pieces = self
            .end
            .pieces
            .iter()
            .filter(|it| self.items.contains(&it.name));
        let texts: Vec<String> = pieces.map(|piece| items::text(&self.end, piece)).collect();
        texts.join("\n")
    }
}

/// A turn's name in the record of what is [`done`](crate::done), given its gap's function.
pub fn id(step: Step, function: &str) -> String {
    format!("turn/{}/{function}", step.name())
}

fn jobs(gaps: &[Gap]) -> String {
    if let [only] = gaps {
        return only.job.clone();
    }
    let jobs = gaps
        .iter()
        .map(|gap| format!("`{}`: {}", gap.item, gap.job));
    jobs.collect::<Vec<_>>().join("\n\n")
}
