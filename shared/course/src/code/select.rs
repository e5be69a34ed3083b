//! Finds the pieces that a page's words name.

use anyhow::{Result, bail};

use super::outline::{Piece, Role};
use crate::names;

/// Splits `top, impl Play for Game Board::flood` into names.
pub fn names_in(words: &[String]) -> Vec<String> {
    const KEYWORDS: [&str; 8] = [
        "fn", "struct", "enum", "const", "static", "trait", "mod", "type",
    ];
    let words = words.iter().flat_map(|word| word.split([',', ' ']));
    let mut words = words
        .filter(|word| !word.is_empty() && !KEYWORDS.contains(word))
        .peekable();
    let last_part = |path: Option<&str>| {
        path.and_then(|path| path.rsplit("::").next())
            .unwrap_or("")
            .to_owned()
    };
    let mut names = Vec::new();
    while let Some(word) = words.next() {
        let mut name = word.trim_end_matches("()").to_owned();
        if word == "impl" {
            name = format!("impl {}", last_part(words.next()));
            if words.next_if_eq(&"for").is_some() {
                name = format!("{name} for {}", last_part(words.next()));
            }
        }
        names.push(name);
    }
    names
}

/// The positions in `pieces` that a name stands for. A block stands for all that it holds.
pub fn find(pieces: &[&Piece], name: &str) -> Result<Vec<usize>> {
    if let Some((first, last)) = name.split_once("..") {
        let ends = [find(pieces, first)?, find(pieces, last)?].concat();
        let (first, last) = (ends.iter().min(), ends.iter().max());
        return Ok((*first.unwrap_or(&0)..=*last.unwrap_or(&0)).collect());
    }
    let name = full_name(pieces, name)?;
    let named = |piece: &Piece| piece.name == name || piece.inside.as_deref() == Some(name);
    let mut found: Vec<usize> = (0..pieces.len()).filter(|&i| named(pieces[i])).collect();
    // A module may hold blocks of its own.
    for open in found
        .clone()
        .into_iter()
        .filter(|&i| pieces[i].role == Role::Open)
    {
        if pieces[open].name != name {
            found.extend(find(pieces, &pieces[open].name)?);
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
