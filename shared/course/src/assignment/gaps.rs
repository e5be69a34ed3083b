//! A step with the bodies of some functions taken out. A gap names its function, so it follows the code.

use anyhow::{Context, Result};

use crate::code::outline::Piece;
use crate::code::{Source, select};
use crate::data::Data;
use crate::step::{self, Files};

pub struct Gap {
    pub file: String,
    pub item: String,
    /// What the function is to do.
    pub job: String,
    /// What it returns meanwhile, so that the game runs.
    stand_in: Option<String>,
}

impl Gap {
    pub fn new(data: &Data) -> Result<Gap> {
        data.allow(&["file", "function", "job", "stand_in"])?;
        Ok(Gap {
            file: data.text("file")?,
            item: data.text("function")?,
            job: data.text("job")?,
            stand_in: data.optional("stand_in", Data::text)?,
        })
    }

    fn open(&self, path: &str, text: &str) -> Result<String> {
        let source = Source::parse(path, text)?;
        let pieces: Vec<&Piece> = source.pieces.iter().collect();
        let found = select::find(&pieces, &self.item)?;
        let piece = found
            .iter()
            .map(|&at| pieces[at])
            .find(|piece| piece.body.is_some());
        let (opens, closes) = piece
            .and_then(|piece| Some((piece.body?, piece.lines.end - 1)))
            .filter(|(opens, closes)| opens < closes)
            .with_context(|| format!("`{}` is not a function with a body", self.item))?;

        let indent = source.lines[closes].replace('}', "    ");
        let job = checker::report::wrap(&format!("TODO: {}", self.job));
        let mut body: Vec<String> = job.lines().map(|line| format!("// {line}")).collect();
        if let Some(stand_in) = &self.stand_in {
            body.push("// Replace the next line. It only keeps the game running meanwhile.".into());
            body.push(stand_in.clone());
        }
        let mut lines = source.lines.clone();
        lines.splice(
            opens + 1..closes,
            body.iter().map(|line| format!("{indent}{line}")),
        );
        Ok(lines.join("\n") + "\n")
    }
}

pub fn make(mut files: Files, gaps: &[Gap]) -> Result<Files> {
    for gap in gaps {
        let path = step::resolve_file(&gap.file, files.keys())?;
        let text = gap.open(&path, str::from_utf8(&files[&path])?)?;
        files.insert(path, text.into());
    }
    Ok(files)
}
