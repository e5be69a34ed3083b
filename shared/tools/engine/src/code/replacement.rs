//! The `[[edit]]` tables in which the course stores a change to a program.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::find::replace;
use super::items;
use crate::folder::Files;
use crate::step;

/// In `file`, the text `find` or the body of `function` is replaced by `becomes`. With neither,
/// `becomes` is the whole of a file in `src`, which may be new.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    file: String,
    find: Option<String>,
    pub function: Option<String>,
    becomes: String,
}

/// Makes each replacement in turn.
pub fn apply(mut files: Files, replacements: &[Replacement]) -> Result<Files> {
    ensure!(!replacements.is_empty(), "it needs an [[edit]]");
    for edit in replacements {
        let (path, text) = edit
            .made_in(&files)
            .with_context(|| format!("in {}", edit.file))?;
        files.insert(path, text.into_bytes());
    }
    Ok(files)
}

impl Replacement {
    /// The path of the file that it changes, and that file's new text.
    fn made_in(&self, files: &Files) -> Result<(String, String)> {
        if self.find.is_none() && self.function.is_none() {
            return Ok((format!("src/{}", self.file), self.becomes.clone()));
        }
        let path = step::resolve_file(&self.file, files.keys())?;
        let old = str::from_utf8(&files[&path])?;
        let new = match (&self.find, &self.function) {
            (Some(find), None) => replace(old, find, self.becomes.trim_end())?,
            (None, Some(name)) => items::with_body(&path, old, name, &self.becomes)?,
            _ => bail!("give `find` or `function`, and not both"),
        };
        Ok((path, new))
    }
}
