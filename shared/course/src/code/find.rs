//! Finding and replacing text, forgivingly.

use std::ops::Range;

use anyhow::{Result, bail, ensure};

use crate::names;

/// Replaces the one place where `find` occurs, however its lines are indented. The new lines are
/// indented to suit the place, and a line that is left empty goes.
pub fn replace(text: &str, find: &str, becomes: &str) -> Result<String> {
    let (find, becomes) = (
        find.trim_start_matches('\n'),
        becomes.trim_start_matches('\n'),
    );
    ensure!(!find.trim().is_empty(), "there is no text to find");
    let places = occurrences(text, find);
    let first_line = find.trim().lines().next().unwrap_or_default();
    let mut place = match places.as_slice() {
        [place] => place.clone(),
        [] if text.contains(first_line) => {
            bail!("`{first_line}` is there, but not the lines after it")
        }
        [] => {
            return Err(names::unknown(
                "text",
                first_line,
                text.lines().map(str::trim),
            ));
        }
        _ => bail!(
            "`{first_line}` occurs {} times; give more of the text",
            places.len()
        ),
    };
    let line_start = text[..place.start]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    let whole_lines =
        text[line_start..place.start].trim().is_empty() && text[place.end..].starts_with('\n');
    if becomes.trim().is_empty() && whole_lines {
        place = line_start..place.end + 1;
    }
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let (actual, written) = (indent(&text[line_start..]), indent(find));
    let mut new = String::new();
    for (number, line) in becomes.lines().enumerate() {
        if number > 0 {
            new.push('\n');
            if !line.trim().is_empty() {
                new += &" ".repeat((indent(line) + actual).saturating_sub(written));
            }
        }
        new += line.trim();
    }
    Ok([&text[..place.start], &new, &text[place.end..]].concat())
}

fn occurrences(text: &str, find: &str) -> Vec<Range<usize>> {
    let lines: Vec<&str> = find.trim().lines().map(str::trim).collect();
    let starts = text.match_indices(lines[0]).map(|(start, _)| start);
    starts
        .filter_map(|start| {
            let mut rest = &text[start + lines[0].len()..];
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
