//! Which checkpoint a learner's code is at.

use std::collections::HashMap;

use crate::step::Files;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The checkpoint that the code is most like, from 1. It is 0 before the first.
    pub checkpoint: usize,
    /// How many lines it brings.
    pub brings: usize,
    /// How many of those are not in the code, as we wrote them.
    pub missing: usize,
}

impl Position {
    /// How many checkpoints are done. The nearest is, once the code builds and keeps its rules and
    /// has most of its lines: a learner may choose their own colour, or name.
    pub fn done(self, is_sound: bool) -> usize {
        let is_there = is_sound && self.missing * 4 <= self.brings;
        self.checkpoint.saturating_sub(usize::from(!is_there))
    }
}

/// Each line of code, without its spacing or comment, and how often it occurs in its file.
type Lines = HashMap<(String, String), usize>;

/// `programs` are the step before, and then each checkpoint. Whatever the learner has of their own
/// is as unlike one of them as another, and so makes no difference.
pub fn find<'a>(theirs: &Files, programs: impl Iterator<Item = &'a Files>) -> Position {
    let (theirs, programs) = (lines(theirs), Vec::from_iter(programs.map(lines)));
    let distance =
        |at: &usize| size(&less(&programs[*at], &theirs)) + size(&less(&theirs, &programs[*at]));
    let nearest = (0..programs.len()).min_by_key(distance).unwrap_or(0);
    // A checkpoint that brings only comments is reached along with the one before it.
    let same = programs[nearest..]
        .iter()
        .take_while(|it| **it == programs[nearest]);
    let checkpoint = nearest + same.count() - 1;
    let brought = less(&programs[checkpoint], &programs[nearest.saturating_sub(1)]);
    Position {
        checkpoint,
        brings: size(&brought),
        missing: size(&less(&brought, &theirs)),
    }
}

fn lines(files: &Files) -> Lines {
    let mut lines = Lines::new();
    for (path, bytes) in files.iter().filter(|(path, _)| path.starts_with("src/")) {
        for line in String::from_utf8_lossy(bytes).lines() {
            let code: String = line
                .split("//")
                .take(1)
                .flat_map(str::split_whitespace)
                .collect();
            if !code.is_empty() {
                *lines.entry((path.clone(), code)).or_default() += 1;
            }
        }
    }
    lines
}

fn less(some: &Lines, others: &Lines) -> Lines {
    let left = |(line, count): (&(String, String), &usize)| {
        let left = count.saturating_sub(others.get(line).copied().unwrap_or(0));
        (left > 0).then(|| (line.clone(), left))
    };
    some.iter().filter_map(left).collect()
}

fn size(lines: &Lines) -> usize {
    lines.values().sum()
}

#[test]
fn spacing_comments_a_typo_and_lines_of_ones_own_do_not_lose_the_place() {
    let program =
        |text: &str| Files::from([("src/main.rs".into(), text.replace(';', ";\n").into())]);
    let ours = ["a;", "a;b;c;d;", "a;b;c;d;e;f;g;"].map(program);
    let at = |text| {
        let position = find(&program(text), ours.iter());
        (position.checkpoint, position.missing)
    };
    assert_eq!(at("a;b;"), (0, 0));
    assert_eq!(at("mine;a; // why\n  b ;c;d;"), (1, 0));
    assert_eq!(at("a;b;c;d;e;typo;g;"), (2, 1));
}
