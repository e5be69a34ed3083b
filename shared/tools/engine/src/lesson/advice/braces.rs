//! Finds a missing or stray brace: the one change that makes the braces fit the indentation best.

use super::definitions::code_lines;
use super::pattern::words;

/// Every line is tried against every other, so a longer file would keep the learner waiting.
const MAX_LINES: usize = 1500;
/// If more than one line in this many is still out of place, the indentation is no guide.
const LINES_PER_MISFIT: usize = 8;
const BLOCK_WORDS: [&str; 11] = [
    "if", "else", "for", "while", "loop", "match", "fn", "pub", "impl", "struct", "enum",
];

/// Its lines count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The block that begins at `opened` needs a `}` after the line `after`.
    Unclosed { opened: usize, after: usize },
    /// This line needs a `{` at its end.
    Unopened(usize),
    /// This line has a `}` too many.
    Stray(usize),
}

/// A line that has code on it.
#[derive(Clone)]
struct Line {
    number: usize,
    indent: usize,
    braces: String,
    starts_with_close: bool,
    may_lack_open: bool,
}

pub fn fault(text: &str) -> Option<Fault> {
    let lines = read(text);
    if lines.len() > MAX_LINES {
        return None;
    }
    let braces = lines.iter().flat_map(|line| line.braces.chars());
    let excess: i32 = braces.map(|brace| if brace == '{' { 1 } else { -1 }).sum();
    match excess {
        -1 | 1 => best_repair(&lines, excess > 0),
        2.. => first_unclosed(&lines),
        _ => None,
    }
}

fn best_repair(lines: &[Line], lacks_close: bool) -> Option<Fault> {
    let mut best = None;
    let mut fewest = walk(lines).faults().checked_sub(1)?;
    for (index, line) in lines.iter().enumerate() {
        let mut changed = lines.to_vec();
        let fault = if lacks_close && let Some(fault) = unclosed_after(&lines[..=index]) {
            changed[index].braces.push('}');
            fault
        } else if !lacks_close && line.may_lack_open {
            changed[index].braces.push('{');
            Fault::Unopened(line.number)
        } else if !lacks_close && line.braces.ends_with('}') {
            changed[index].braces.pop();
            if line.braces == "}" && line.starts_with_close {
                changed.remove(index);
            }
            Fault::Stray(line.number)
        } else {
            continue;
        };
        // Of two equal repairs the later one wins, unless the earlier one opens a block.
        let loses_tie = matches!(best, Some(Fault::Unopened(_)));
        let faults = walk(&changed).faults();
        if faults + usize::from(loses_tie) <= fewest {
            best = Some(fault);
            fewest = faults;
        }
    }
    best.filter(|_| fewest * LINES_PER_MISFIT <= lines.len())
}

/// No single repair can fix several missing braces, so this goes by the first line that misfits.
fn first_unclosed(lines: &[Line]) -> Option<Fault> {
    let first = walk(lines).misfits.first().copied();
    let (before, rest) = lines.split_at(first.unwrap_or(lines.len()));
    let goes_left = rest.first().map_or(0, |line| line.indent) < before.last()?.indent;
    unclosed_after(before).filter(|_| goes_left)
}

fn unclosed_after(lines: &[Line]) -> Option<Fault> {
    Some(Fault::Unclosed {
        opened: walk(lines).open.last()?.number,
        after: lines.last()?.number,
    })
}

fn read(text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(code_lines(&text.replace('\t', "    "))) {
        let code = line.trim();
        if !code.is_empty() {
            let begins_block = words(code)
                .next()
                .is_some_and(|it| BLOCK_WORDS.contains(&it));
            lines.push(Line {
                number,
                indent: line.len() - line.trim_start().len(),
                braces: code.matches(['{', '}']).collect(),
                starts_with_close: code.starts_with('}'),
                may_lack_open: begins_block && !code.ends_with(['{', '}', ';', ',']),
            });
        }
    }
    lines
}

#[derive(Default)]
struct Walk<'a> {
    /// The indexes of the lines whose indentation does not fit the braces.
    misfits: Vec<usize>,
    /// The line of each `{` that is still open at the end.
    open: Vec<&'a Line>,
    /// How many `}` had nothing to close.
    strays: usize,
}

impl Walk<'_> {
    fn faults(&self) -> usize {
        self.misfits.len() + self.open.len() + self.strays
    }
}

fn walk(lines: &[Line]) -> Walk<'_> {
    let mut walk = Walk::default();
    for (index, line) in lines.iter().enumerate() {
        let fits = match walk.open.last() {
            Some(opener) if line.starts_with_close => line.indent == opener.indent,
            Some(opener) => line.indent > opener.indent,
            None => line.indent == 0,
        };
        if !fits {
            walk.misfits.push(index);
        }
        for brace in line.braces.chars() {
            if brace == '{' {
                walk.open.push(line);
            } else if walk.open.pop().is_none() {
                walk.strays += 1;
            }
        }
    }
    walk
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "\
impl A {
    fn a() {
        if x {
            y('{'); // }
        } else {
            z();
        }
        w();
    }

    fn b() {
        v();
    }
}";

    /// The fault that is found when one line of the code is replaced.
    fn after(number: usize, becomes: &str) -> Option<Fault> {
        let mut lines: Vec<&str> = CODE.lines().collect();
        lines[number - 1] = becomes;
        fault(&lines.join("\n"))
    }

    #[test]
    fn the_indentation_shows_which_brace_is_wrong() {
        let unclosed = |opened, after| Some(Fault::Unclosed { opened, after });
        assert_eq!(after(7, ""), unclosed(5, 6));
        assert_eq!(after(9, ""), unclosed(2, 8));
        assert_eq!(after(14, ""), unclosed(1, 13));
        assert_eq!(after(5, "        else {"), unclosed(3, 4));
        assert_eq!(after(3, "        if x"), Some(Fault::Unopened(3)));
        assert_eq!(after(5, "        } else"), Some(Fault::Unopened(5)));
        assert_eq!(after(10, "    }"), Some(Fault::Stray(10)));
        assert_eq!(after(10, "}"), Some(Fault::Stray(10)));
        assert_eq!(after(4, "            y(); }"), Some(Fault::Stray(4)));
    }

    #[test]
    fn of_several_missing_braces_the_first_is_found() {
        let code = CODE.replace("        }\n        w();\n    }\n", "");
        let (opened, after) = (5, 6);
        assert_eq!(fault(&code), Some(Fault::Unclosed { opened, after }));
    }

    #[test]
    fn no_line_is_blamed_without_evidence() {
        assert_eq!(fault(CODE), None);
        let flat = CODE.replace("    ", "").replacen("}\nw", "w", 1);
        assert_eq!(fault(&flat), None);
    }
}
