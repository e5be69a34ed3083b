//! What building a step's checkpoints showed, as `cargo course checkpoints --write` stores it.

use anyhow::Result;
use toml_edit::Value;

use crate::data::Data;
use crate::repo::Repo;
use crate::step::Step;

/// Holds `STEP.toml` for each step.
pub const FOLDER: &str = "book/checkpoints";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub warnings: Vec<Warning>,
    /// The names of the step's rules that hold.
    pub rules: Vec<String>,
    /// The first lines that it prints with the text that it claims.
    pub printed: Vec<String>,
    /// For a run by the clock, which is never the same twice: a hash of the code and the keys.
    pub taken_from: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// Such as `dead_code`. Unlike the text, it stays the same from one compiler to the next.
    pub lint: String,
    pub file: String,
    pub text: String,
}

pub fn path(step: Step) -> String {
    format!("{FOLDER}/{}.toml", step.name())
}

/// One for each checkpoint, or none if nothing is stored.
pub fn load(repo: &Repo, step: Step) -> Result<Vec<Record>> {
    match repo.path(&path(step)).is_file() {
        true => parse(&repo.data(&path(step))?),
        false => Ok(Vec::new()),
    }
}

pub fn parse(data: &Data) -> Result<Vec<Record>> {
    let warning = |data: &Data| {
        Ok(Warning {
            lint: data.text("lint")?,
            file: data.text("file")?,
            text: data.text("text")?,
        })
    };
    let record = |data: &Data| {
        Ok(Record {
            warnings: data
                .tables("warnings")?
                .iter()
                .map(warning)
                .collect::<Result<_>>()?,
            rules: data.texts("rules")?,
            printed: data.texts("printed")?,
            taken_from: data.optional("taken_from", Data::text)?,
        })
    };
    data.tables("checkpoint")?.iter().map(record).collect()
}

pub fn to_toml(records: &[Record]) -> String {
    let quoted = |text: &String| Value::from(text).to_string();
    let mut toml = String::from("# Written by `cargo course checkpoints --write`.\n");
    for (index, record) in records.iter().enumerate() {
        toml += &format!("\n[[checkpoint]] # {}\n", index + 1);
        let warnings = record.warnings.iter().map(|warning| {
            let [lint, file, text] = [&warning.lint, &warning.file, &warning.text].map(quoted);
            format!("{{ lint = {lint}, file = {file}, text = {text} }}")
        });
        toml += &list("warnings", warnings);
        toml += &list("rules", record.rules.iter().map(quoted));
        toml += &list("printed", record.printed.iter().map(quoted));
        if let Some(hash) = &record.taken_from {
            toml += &format!("taken_from = {}\n", quoted(hash));
        }
    }
    toml
}

/// An array, with as many values to a line as fit. An empty one is left out.
fn list(key: &str, values: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for value in values {
        match lines.last_mut() {
            Some(line) if line.len() + value.len() < 118 => *line += &format!(" {value},"),
            _ => lines.push(format!("  {value},")),
        }
    }
    match lines.is_empty() {
        true => String::new(),
        false => format!("{key} = [\n{}\n]\n", lines.join("\n")),
    }
}
