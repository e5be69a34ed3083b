//! What a teacher's folder of checks says of the task: `task.toml`, and any `task.md`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use checker::check;
use serde::Deserialize;
use toml_edit::Value;

use super::item::{Item, SETTINGS};
use crate::code::replacement::Replacement;
use crate::folder::{Files, clean};
use crate::repo::parse_toml;
use crate::subject::Subject;
use crate::task::Task;

pub const FILE: &str = "task.toml";
/// Rules to add to the task, in Markdown.
pub const ADDED_RULES: &str = "task.md";

/// The format of [`FILE`]. Whatever it leaves out is as our task has it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TaskFile {
    /// The step or challenge that it describes.
    step: Option<String>,
    /// These three take the place of those in our [`Task`].
    rules: Option<String>,
    hints: Option<Vec<String>>,
    judge: Option<Vec<String>>,
    /// The TODO comment of each function. One that is not a gap keeps its code, to be changed.
    pub(super) todo: BTreeMap<String, String>,
    /// The whole text of each constant that is not as we have it. An empty text removes it.
    pub(super) constants: BTreeMap<String, String>,
    /// Any other changes to the code with gaps.
    #[serde(rename = "edit")]
    pub(super) edits: Vec<Replacement>,
    /// What [`ADDED_RULES`] says.
    #[serde(skip)]
    pub added_rules: String,
    /// The two files, as far as they are there. A project keeps them with its checks.
    #[serde(skip)]
    pub files: Files,
}

impl TaskFile {
    /// A folder with neither file changes nothing.
    pub fn read(dir: &Path, subject: &Subject) -> Result<TaskFile> {
        let mut files = Files::new();
        let mut read = |name: &str| -> Result<String> {
            if !dir.join(name).is_file() {
                return Ok(String::new());
            }
            let text = clean(&check::read_text(&dir.join(name))?);
            files.insert(name.into(), text.clone().into());
            Ok(text)
        };
        let path = dir.join(FILE).display().to_string();
        let file: TaskFile = parse_toml(&path, &read(FILE)?)?;
        let added_rules = read(ADDED_RULES)?.trim().to_owned();
        let name = subject.name();
        let step = file.step.as_ref().unwrap_or(&name);
        ensure!(
            *step == name,
            "{path} is the task of {step}, and not of {name}. Name that step, or other checks"
        );
        for (name, text) in &file.constants {
            ensure_constant(name, text).context(path.clone())?;
        }
        Ok(TaskFile {
            added_rules,
            files,
            ..file
        })
    }

    /// Whether it leaves our rules as they are worded, so that they may not fit its checks.
    pub fn keeps_rules_of(&self, ours: &Task) -> bool {
        let rules = self.rules.as_ref().unwrap_or(&ours.rules);
        rules.split_whitespace().eq(ours.rules.split_whitespace())
    }

    /// Our task, in the teacher's words.
    pub fn reword(&self, ours: Task) -> Task {
        // Nothing says which of our sentences the added rules overrule.
        let is_overruled = self.keeps_rules_of(&ours) && !self.added_rules.is_empty();
        let mut hints = self.hints.clone().unwrap_or(ours.hints.clone());
        hints.retain(|hint| !(is_overruled && ours.hints.contains(hint)));
        let mut gaps = ours.gaps;
        for gap in &mut gaps {
            match self.todo.get(&gap.item).filter(|job| **job != gap.job) {
                Some(job) => gap.job = job.clone(),
                None if is_overruled => {
                    gap.job += " Where your teacher's rules in README.md differ, follow them.";
                }
                None => {}
            }
        }
        Task {
            rules: self.rules.clone().unwrap_or(ours.rules),
            judge: self.judge.clone().unwrap_or(ours.judge),
            hints,
            gaps,
            ..ours
        }
    }
}

/// The text of a [`FILE`] that has our words, for a teacher to change.
pub fn first_text(subject: &Subject, ours: &Task) -> String {
    let list = |items: &[String]| -> String {
        let line = |item| format!("    {},\n", Value::from(item));
        items.iter().map(line).collect()
    };
    let gaps = ours.gaps.iter().filter(|gap| !gap.only_in_chapter);
    let todo = gaps.map(|gap| format!("\"{}\" = {}\n", gap.item, Value::from(&gap.job)));
    format!(
        "# The words of the handout. Students get this file with their checks.\n\
         step = \"{}\"\n\n\
         # The whole task, in Markdown.\nrules = '''\n{}\n'''\n\n\
         hints = [\n{}]\n\n\
         # What only a person can judge.\njudge = [\n{}]\n\n\
         # With --gaps, the TODO comment in each function.\n[todo]\n{}",
        subject.name(),
        ours.rules.trim(),
        list(&ours.hints),
        list(&ours.judge),
        todo.collect::<String>()
    )
}

/// Fails unless an entry of `[constants]` is empty, or defines just that constant.
fn ensure_constant(name: &str, text: &str) -> Result<()> {
    let items = Item::all(&Files::from([(SETTINGS.into(), text.trim().into())]));
    let defines_it = matches!(items.as_deref(), Ok([it]) if it.is_constant() && it.is_called(name));
    ensure!(
        text.is_empty() || defines_it,
        "in [constants], `{name}` should be a whole definition, such as \
         \"pub const {name}: u32 = 4;\", or else \"\""
    );
    Ok(())
}
