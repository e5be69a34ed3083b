//! Looks up a file's pieces by name, such as `Board::flood` or `impl Game`.

use anyhow::{Result, bail};

use super::outline::{Piece, Role};
use crate::names;

/// Splits `top, impl Play for Game Board::flood` into names.
pub fn names_in(words: &[String]) -> Vec<String> {
    const KEYWORDS: [&str; 8] = [
        "fn", "struct", "enum", "const", "static", "trait", "mod", "type",
    ];
    let mut words = words
        .iter()
        .flat_map(|word| word.split([',', ' ']))
        .filter(|word| !word.is_empty() && !KEYWORDS.contains(word))
        .peekable();
    let mut names = Vec::new();
    while let Some(word) = words.next() {
        let mut name = word.trim_end_matches("()").to_owned();
        if word == "impl" {
            name = format!("impl {}", last_segment(words.next().unwrap_or("")));
            if words.next_if_eq(&"for").is_some() {
                name = format!("{name} for {}", last_segment(words.next().unwrap_or("")));
            }
        }
        names.push(name);
    }
    names
}

/// The `flood` of `Board::flood`.
pub fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// The positions in `pieces` that a name stands for. A block stands for all that it holds.
pub fn find(pieces: &[&Piece], name: &str) -> Result<Vec<usize>> {
    if let Some((first, last)) = name.split_once("..") {
        let ends = [find(pieces, first)?, find(pieces, last)?].concat();
        let start = ends.iter().copied().min().unwrap_or(0);
        let end = ends.iter().copied().max().unwrap_or(0);
        return Ok((start..=end).collect());
    }
    let name = full_name(pieces, name)?;
    let mut found = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        if piece.name == name {
            found.push(index);
        } else if piece.is_inside(name) {
            found.push(index);
            // A module may hold blocks of its own.
            if piece.role == Role::Open {
                found.extend(find(pieces, &piece.name)?);
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

/// Completes `flood` to `Board::flood`, and `impl Game` to `impl Play for Game`.
fn full_name<'a>(pieces: &[&'a Piece], name: &str) -> Result<&'a str> {
    let mut known: Vec<&str> = pieces.iter().map(|piece| piece.name.as_str()).collect();
    known.retain(|name| !name.is_empty());
    known.sort_unstable();
    known.dedup();
    if let Some(exact) = known.iter().find(|known| **known == name) {
        return Ok(exact);
    }
    let ending = match name.strip_prefix("impl ") {
        Some(owner) => format!(" for {owner}"),
        None => format!("::{name}"),
    };
    let matches: Vec<&str> = known
        .iter()
        .copied()
        .filter(|known| known.ends_with(&ending))
        .collect();
    match matches.as_slice() {
        [only] => Ok(only),
        [] => Err(names::unknown("item", name, known)),
        _ => bail!("`{name}` could be `{}`", matches.join("` or `")),
    }
}
