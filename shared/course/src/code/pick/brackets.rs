//! How far a statement reaches, going by the brackets of code that rustfmt has laid out.

use std::ops::RangeInclusive;

/// A line's brackets, outside strings and comments: 1 for each that opens, and -1 for each that closes.
fn steps(line: &str) -> Vec<i32> {
    let (mut steps, mut in_string) = (Vec::new(), false);
    let mut rest = line.as_bytes();
    while !rest.is_empty() {
        let mut length = 1;
        match rest {
            [b'\\', _, ..] => length = 2,
            [b'"', ..] => in_string = !in_string,
            _ if in_string => {}
            [b'/', b'/', ..] => break,
            [b'\'', _, b'\'', ..] => length = 3,
            [b'(' | b'[' | b'{', ..] => steps.push(1),
            [b')' | b']' | b'}', ..] => steps.push(-1),
            _ => {}
        }
        rest = &rest[length..];
    }
    steps
}

/// The lines of what begins on the line `first`: to its closing bracket, or to the end of a chain
/// of calls. The comments and attributes above it are part of it.
pub fn statement(lines: &[String], first: usize) -> RangeInclusive<usize> {
    let starts = |line: usize, any: &[&str]| {
        let text = lines.get(line).map_or("", |text| text.trim_start());
        any.iter().any(|start| text.starts_with(start))
    };
    let (mut last, mut depth) = (first, 0);
    while last + 1 < lines.len() {
        // A first line such as `} else {` closes something that is not ours.
        depth = steps(&lines[last])
            .iter()
            .fold(depth, |depth, step| (depth + step).max(0));
        let goes_on = lines[last].ends_with(" =")
            || (starts(last + 1, &[".", "&& ", "|| ", "{"]) && !starts(last + 1, &[".."]));
        if depth == 0 && !goes_on {
            break;
        }
        last += 1;
    }
    let is_above = |&line: &usize| starts(line, &["//", "#["]) && !starts(line, &["//!"]);
    let start = (0..first).rev().take_while(is_above).last();
    start.unwrap_or(first)..=last
}

/// The statements among `within` that hold the line `inner`. Each is its first line, and the lines
/// that it cannot do without: all but what lies in its braces, or in the brackets around `inner`.
pub fn frames(
    lines: &[String],
    within: std::ops::Range<usize>,
    inner: usize,
) -> Vec<(usize, Vec<usize>)> {
    let mut frames = Vec::new();
    for first in within.take_while(|&line| line < inner) {
        let whole = statement(lines, first);
        if !whole.contains(&inner) || steps(&lines[first]).first() == Some(&-1) {
            continue;
        }
        let mut frame: Vec<usize> = (*whole.start()..first).collect();
        let (mut depth, mut opener) = (0, first);
        for line in first..=*whole.end() {
            let mut is_outermost = depth == 0;
            for step in steps(&lines[line]) {
                depth += step;
                is_outermost |= depth == 0;
            }
            if is_outermost {
                if !lines[opener].ends_with('{') && !(opener..line).contains(&inner) {
                    frame.extend(opener..line);
                }
                frame.push(line);
                opener = line;
            }
        }
        frames.push((first, frame));
    }
    frames
}
