//! Finds where a statement ends by counting brackets, in code that rustfmt has laid out.

use std::ops::{Range, RangeInclusive};

/// A line's brackets outside strings and comments: 1 if a bracket opens, and -1 if it closes.
fn depth_changes(line: &str) -> Vec<i32> {
    let mut changes = Vec::new();
    let mut in_string = false;
    let mut rest = line.as_bytes();
    while !rest.is_empty() {
        let mut length = 1;
        match rest {
            [b'\\', _, ..] => length = 2,
            [b'"', ..] => in_string = !in_string,
            _ if in_string => {}
            [b'/', b'/', ..] => break,
            [b'\'', _, b'\'', ..] => length = 3,
            [b'(' | b'[' | b'{', ..] => changes.push(1),
            [b')' | b']' | b'}', ..] => changes.push(-1),
            _ => {}
        }
        rest = &rest[length..];
    }
    changes
}

/// The lines of what begins on the line `first`: to its closing bracket, or to the end of a chain
/// of calls. The comments and attributes above it are part of it.
pub fn statement(lines: &[String], first: usize) -> RangeInclusive<usize> {
    let starts_with = |line: usize, prefixes: &[&str]| {
        let text = lines[line].trim_start();
        prefixes.iter().any(|prefix| text.starts_with(prefix))
    };
    let mut last = first;
    let mut depth = 0;
    while last + 1 < lines.len() {
        for change in depth_changes(&lines[last]) {
            // A first line such as `} else {` closes something that is not ours.
            depth = (depth + change).max(0);
        }
        let next_continues =
            starts_with(last + 1, &[".", "&& ", "|| ", "{"]) && !starts_with(last + 1, &[".."]);
        if depth == 0 && !lines[last].ends_with(" =") && !next_continues {
            break;
        }
        last += 1;
    }
    let mut start = first;
    while start > 0 && starts_with(start - 1, &["//", "#["]) && !starts_with(start - 1, &["//!"]) {
        start -= 1;
    }
    start..=last
}

/// A statement that holds some inner line, as an `if` holds the lines in its braces.
pub struct Enclosing {
    pub first_line: usize,
    /// The lines that it cannot do without: all but what lies in its braces, or in the brackets
    /// around the inner line.
    pub required_lines: Vec<usize>,
}

/// The statements among `within` that hold the line `inner`, from the outermost.
pub fn enclosing_statements(
    lines: &[String],
    within: Range<usize>,
    inner: usize,
) -> Vec<Enclosing> {
    let mut statements = Vec::new();
    for first_line in within.take_while(|&line| line < inner) {
        let whole = statement(lines, first_line);
        if !whole.contains(&inner) || depth_changes(&lines[first_line]).first() == Some(&-1) {
            continue;
        }
        let mut required_lines: Vec<usize> = (*whole.start()..first_line).collect();
        let mut depth = 0;
        let mut opener = first_line;
        for line in first_line..=*whole.end() {
            let mut is_outermost = depth == 0;
            for change in depth_changes(&lines[line]) {
                depth += change;
                is_outermost |= depth == 0;
            }
            if is_outermost {
                if !lines[opener].ends_with('{') && !(opener..line).contains(&inner) {
                    required_lines.extend(opener..line);
                }
                required_lines.push(line);
                opener = line;
            }
        }
        statements.push(Enclosing {
            first_line,
            required_lines,
        });
    }
    statements
}
