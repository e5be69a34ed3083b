//! Find and replace that ignores indentation.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::indent_width;
use crate::names;

/// Replaces the one place where `find` occurs, however its lines are indented. The new lines are
/// indented to suit the place, and a line that is left empty goes.
pub fn replace(text: &str, find: &str, becomes: &str) -> Result<String> {
    let find = find.trim_start_matches('\n');
    let becomes = becomes.trim_start_matches('\n');
    let mut place = only_occurrence(text, find)?;
    let line_start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
    let is_whole_lines =
        text[line_start..place.start].trim().is_empty() && text[place.end..].starts_with('\n');
    if becomes.trim().is_empty() && is_whole_lines {
        place = line_start..place.end + 1;
    }
    let actual_indent = indent_width(&text[line_start..]);
    let written_indent = indent_width(find);
    let mut new = String::new();
    for (index, line) in becomes.lines().enumerate() {
        if index > 0 {
            new.push('\n');
            if !line.trim().is_empty() {
                let indent = (indent_width(line) + actual_indent).saturating_sub(written_indent);
                new += &" ".repeat(indent);
            }
        }
        new += line.trim();
    }
    Ok([&text[..place.start], &new, &text[place.end..]].concat())
}

/// The bytes of `text` that match `find`. It is an error if there is no match, or more than one.
fn only_occurrence(text: &str, find: &str) -> Result<Range<usize>> {
    let first_line = find.trim().lines().next();
    let first_line = first_line.context("there is no text to find")?;
    match occurrences(text, find).as_slice() {
        [place] => Ok(place.clone()),
        [] if text.contains(first_line) => {
            bail!("`{first_line}` is there, but not the lines after it")
        }
        [] => {
            let known = text.lines().map(str::trim);
            Err(names::unknown("text", first_line, known))
        }
        places => {
            let count = places.len();
            bail!("`{first_line}` occurs {count} times; give more of the text")
        }
    }
}

fn occurrences(text: &str, find: &str) -> Vec<Range<usize>> {
    let lines: Vec<&str> = find.trim().lines().map(str::trim).collect();
    text.match_indices(lines[0])
        .filter_map(|(start, first_line)| {
            let mut rest = &text[start + first_line.len()..];
            for line in &lines[1..] {
                rest = rest
                    .strip_prefix('\n')?
                    .trim_start_matches([' ', '\t'])
                    .strip_prefix(line)?;
            }
            Some(start..text.len() - rest.len())
        })
        .collect()
}
