//! Reads, compares and replaces the named items of a Rust file.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::outline::{Piece, Role};
use super::{Source, reindent, select};

/// The function that a name such as `flood` or `Board::flood` stands for.
pub fn function<'a>(source: &'a Source, name: &str) -> Result<&'a Piece> {
    let pieces: Vec<&Piece> = source.pieces.iter().collect();
    let mut found = select::find(&pieces, name)?
        .into_iter()
        .map(|at| pieces[at]);
    found
        .find(|piece| piece.body.is_some_and(|opens| opens + 1 < piece.lines.end))
        .with_context(|| format!("`{name}` is not a function with a body"))
}

/// The lines between a function's braces.
pub fn body<'a>(source: &'a Source, function: &Piece) -> &'a [String] {
    &source.lines[function.body.unwrap_or(function.head) + 1..function.lines.end - 1]
}

/// A piece's text, moved to the left margin.
pub fn text(source: &Source, piece: &Piece) -> String {
    reindent(&source.lines[piece.lines.clone()].join("\n"), 0)
}

/// A file's text, with another body in one of its functions.
pub fn with_body(path: &str, text: &str, name: &str, new_body: &str) -> Result<String> {
    let source = Source::parse(path, text)?;
    let function = function(&source, name)?;
    let closes = function.lines.end - 1;
    let indent = super::indent_width(&source.lines[closes]) + 4;
    let new_body = reindent(new_body, indent);
    let mut lines: Vec<&str> = source.lines.iter().map(String::as_str).collect();
    lines.splice(
        closes - body(&source, function).len()..closes,
        new_body.lines(),
    );
    Ok(lines.join("\n") + "\n")
}

/// The names of the items that are new or different.
pub fn changed(old: &Source, new: &Source) -> Vec<String> {
    let texts: BTreeSet<String> = old.pieces.iter().map(|it| text(old, it)).collect();
    let all = new.pieces.iter().filter(|piece| piece.role == Role::Item);
    let changed = all.filter(|piece| !texts.contains(&text(new, piece)));
    changed.map(|piece| piece.name.clone()).collect()
}
