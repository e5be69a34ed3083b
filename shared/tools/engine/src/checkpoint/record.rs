//! The file format of `book/checkpoints/STEP.toml`: what building each checkpoint showed.

use anyhow::Result;
use serde::Deserialize;
use toml_edit::Value;

use crate::repo::{Repo, parse_toml};
use crate::step::Step;

/// Holds `STEP.toml` for each step.
pub const FOLDER: &str = "book/checkpoints";

/// The widest that a line of an array may be.
const MAX_LINE_WIDTH: usize = 119;

/// A whole file, as `cargo course checkpoints --write` stores it.
#[derive(Deserialize)]
struct RecordFile {
    #[serde(default)]
    checkpoint: Vec<Record>,
}

/// One `[[checkpoint]]` table.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct Record {
    pub warnings: Vec<Warning>,
    /// The names of the step's rules that hold.
    pub rules: Vec<String>,
    /// The first lines that it prints with the text that it claims.
    pub printed: Vec<String>,
    /// For a run by the clock, which is never the same twice: a hash of the code and the keys.
    pub taken_from: Option<String>,
}

/// A compiler warning that the reader should expect.
#[derive(Clone, Debug, Deserialize, PartialEq)]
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
    let path = path(step);
    if !repo.path(&path).is_file() {
        return Ok(Vec::new());
    }
    parse(&path, &repo.read(&path)?)
}

/// `path` is for the error.
pub fn parse(path: &str, text: &str) -> Result<Vec<Record>> {
    Ok(parse_toml::<RecordFile>(path, text)?.checkpoint)
}

/// A whole file. serde would lose the numbers in the comments, and the wrapping of the arrays.
pub fn to_toml(records: &[Record]) -> String {
    let mut toml = String::from("# Written by `cargo course checkpoints --write`.\n");
    for (record, number) in records.iter().zip(1..) {
        toml += &format!("\n[[checkpoint]] # {number}\n{}", record.to_toml());
    }
    toml
}

impl Record {
    /// The keys of its table.
    pub fn to_toml(&self) -> String {
        let quoted = |text: &String| Value::from(text).to_string();
        let warnings = self.warnings.iter().map(|warning| {
            format!(
                "{{ lint = {}, file = {}, text = {} }}",
                quoted(&warning.lint),
                quoted(&warning.file),
                quoted(&warning.text)
            )
        });
        let mut toml = array("warnings", warnings);
        toml += &array("rules", self.rules.iter().map(quoted));
        toml += &array("printed", self.printed.iter().map(quoted));
        if let Some(hash) = &self.taken_from {
            toml += &format!("taken_from = {}\n", quoted(hash));
        }
        toml
    }
}

/// An array, with as many values to a line as fit. An empty one is left out.
fn array(key: &str, values: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for value in values {
        let item = format!(" {value},");
        match lines.last_mut() {
            Some(line) if line.len() + item.len() <= MAX_LINE_WIDTH => *line += &item,
            _ => lines.push(format!(" {item}")),
        }
    }
    if lines.is_empty() {
        return String::new();
    }
    format!("{key} = [\n{}\n]\n", lines.join("\n"))
}
