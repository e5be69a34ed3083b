//! Finds which version of a program some code is most like. It works on code that does not parse.

use std::collections::HashMap;

use crate::folder::Files;

/// Each line of code, without its spacing or comment, and how often it occurs in its file.
#[derive(PartialEq)]
pub struct Lines(HashMap<(String, String), usize>);

impl Lines {
    pub fn of(files: &Files) -> Lines {
        let mut lines = HashMap::new();
        for (path, bytes) in files.iter().filter(|(path, _)| path.starts_with("src/")) {
            for line in String::from_utf8_lossy(bytes).lines() {
                let code = line.split("//").next().unwrap_or_default();
                let code: String = code.split_whitespace().collect();
                if !code.is_empty() {
                    *lines.entry((path.clone(), code)).or_default() += 1;
                }
            }
        }
        Lines(lines)
    }

    /// How many of these lines are not among the others.
    fn count_missing_from(&self, others: &Lines) -> usize {
        let missing = |(line, count): (_, &usize)| {
            count.saturating_sub(others.0.get(line).copied().unwrap_or(0))
        };
        self.0.iter().map(missing).sum()
    }

    /// Takes out the lines that `more` has and `fewer` does not.
    pub fn remove_difference(&mut self, more: &Lines, fewer: &Lines) {
        for (line, count) in &more.0 {
            let extra = count.saturating_sub(fewer.0.get(line).copied().unwrap_or(0));
            if let Some(count) = self.0.get_mut(line) {
                *count = count.saturating_sub(extra);
            }
        }
    }

    /// The indexes of the first and the last of the most similar versions. Whatever the learner has
    /// of their own is as unlike one version as another, and so makes no difference.
    pub fn nearest(&self, versions: &[Lines]) -> (usize, usize) {
        let distance = |it: &Lines| it.count_missing_from(self) + self.count_missing_from(it);
        let distances: Vec<usize> = versions.iter().map(distance).collect();
        let is_least = |it: &usize| Some(it) == distances.iter().min();
        let first = distances.iter().position(is_least).unwrap_or(0);
        (first, distances.iter().rposition(is_least).unwrap_or(0))
    }
}

#[test]
fn spacing_comments_a_typo_and_lines_of_ones_own_do_not_lose_the_place() {
    let lines = |text: &str| {
        let code = text.replace(';', ";\n");
        Lines::of(&Files::from([("src/main.rs".into(), code.into())]))
    };
    let ours = ["a;", "a;b;c;d;", "a;b;c;d;e;f;g;"].map(lines);
    assert_eq!(lines("a;b;").nearest(&ours), (0, 0));
    assert_eq!(lines("mine;a; // why\n  b ;c;d;").nearest(&ours), (1, 1));
    assert_eq!(lines("a;b;c;d;e;typo;g;").nearest(&ours), (2, 2));
}
