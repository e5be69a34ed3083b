//! Our lines, shuffled, for a learner to put in order.

use super::reindent;
use crate::hash::fnv1a;

/// Some code, cut into pieces that a learner puts in order.
pub struct Puzzle {
    /// In our order. Each keeps its indent.
    pub pieces: Vec<String>,
}

impl Puzzle {
    /// A puzzle for each run of lines that is long enough to make one.
    pub fn all(runs: &[Vec<String>]) -> Vec<Puzzle> {
        let puzzles = runs.iter().map(|lines| Puzzle::new(lines));
        puzzles.filter(|puzzle| puzzle.pieces.len() > 1).collect()
    }

    /// A piece is a line, together with the lines that only continue it. If that leaves nothing to
    /// put in order, the code is cut at each line, or else at each space.
    fn new(lines: &[String]) -> Puzzle {
        let code = lines
            .iter()
            .filter(|line| is_code(line))
            .map(String::as_str);
        let code = reindent(&code.collect::<Vec<_>>().join("\n"), 0);
        let mut pieces: Vec<String> = Vec::new();
        for line in code.lines() {
            match pieces.last_mut() {
                Some(last) if is_unfinished(last) && !line.trim_start().starts_with('}') => {
                    last.extend(["\n", line]);
                }
                _ => pieces.push(line.to_owned()),
            }
        }
        if pieces.len() == 1 {
            pieces = code.lines().map(str::to_owned).collect();
        }
        if pieces.len() == 1 {
            pieces = code.split_whitespace().map(str::to_owned).collect();
        }
        Puzzle { pieces }
    }

    /// The indexes of the pieces, in an order that is wrong and is the same every time.
    pub fn shuffled(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.pieces.len()).collect();
        order.sort_by_key(|&at| fnv1a([at as u8].into_iter().chain(self.pieces[at].bytes())));
        if order.iter().map(|&at| &self.pieces[at]).eq(&self.pieces) {
            order.rotate_left(1);
        }
        order
    }
}

/// Whether a line is more than a comment or a blank.
pub fn is_code(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with("//")
}

fn is_unfinished(code: &str) -> bool {
    let is_in_brackets = code.matches(['(', '[']).count() > code.matches([')', ']']).count();
    !code.ends_with('{') && (is_in_brackets || !code.ends_with([';', '}', ',']))
}

#[test]
fn a_puzzle_keeps_a_statement_whole_and_is_never_in_order() {
    let puzzle = |code: &str| Puzzle::new(&Vec::from_iter(code.lines().map(str::to_owned)));
    let code = "  // Why.\n  let a = f(\n    1,\n  );\n\n  if a {\n    b\n      .c()\n  }";
    assert_eq!(
        puzzle(code).pieces,
        ["let a = f(\n  1,\n);", "if a {", "  b\n    .c()", "}"]
    );
    assert_eq!(puzzle("a + b").pieces, ["a", "+", "b"]);
    for code in ["a;\nb;", "b;\na;", "a + b"] {
        assert!(!puzzle(code).shuffled().is_sorted());
    }
}
