//! Matches the tokens of our file with a learner's: by item, then by line, and then one by one.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::code::outline::{self, Piece};
use crate::code::tokens::{Token, brace_pairs, tokens};

pub struct File<'a> {
    path: &'a str,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> File<'a> {
    pub fn new(path: &'a str, text: &'a str) -> File<'a> {
        let tokens = tokens(text, path.ends_with(".rs"));
        File { path, text, tokens }
    }

    /// A file that does not parse as Rust has none.
    fn pieces(&self) -> Vec<Piece> {
        outline::pieces(self.path, self.text).unwrap_or_default()
    }

    /// The indexes of the tokens on these lines.
    pub fn tokens_on(&self, lines: &Range<usize>) -> Range<usize> {
        let first_on = |line| self.tokens.partition_point(|token| token.line < line);
        first_on(lines.start)..first_on(lines.end)
    }

    fn texts(&self, indexes: &[usize]) -> Vec<&'a str> {
        indexes.iter().map(|&it| self.tokens[it].text).collect()
    }

    fn by_line<'i>(&self, indexes: &'i [usize]) -> Vec<&'i [usize]> {
        let is_same_line = |a: &usize, b: &usize| self.tokens[*a].line == self.tokens[*b].line;
        indexes.chunk_by(is_same_line).collect()
    }
}

/// For each of our tokens, the index of the learner's token that stands for it.
pub fn counterparts(ours: &File, theirs: &File) -> Vec<Option<usize>> {
    let our_texts = ours.tokens.iter().map(|token| token.text);
    if our_texts.eq(theirs.tokens.iter().map(|token| token.text)) {
        return (0..ours.tokens.len()).map(Some).collect();
    }
    let mut matcher = Matcher {
        ours,
        theirs,
        found: vec![None; ours.tokens.len()],
    };
    let mut our_rest: Vec<usize> = (0..ours.tokens.len()).collect();
    let mut their_rest: Vec<usize> = (0..theirs.tokens.len()).collect();
    let mut unpaired: Vec<Piece> = theirs.pieces();
    for piece in ours.pieces() {
        let is_same = |it: &Piece| it.name == piece.name && it.role == piece.role;
        let Some(index) = unpaired.iter().position(is_same) else {
            continue;
        };
        let our_item = ours.tokens_on(&piece.lines);
        let their_item = theirs.tokens_on(&unpaired.remove(index).lines);
        our_rest.retain(|token| !our_item.contains(token));
        their_rest.retain(|token| !their_item.contains(token));
        matcher.match_lines(&Vec::from_iter(our_item), &Vec::from_iter(their_item));
    }
    // These are the items that the learner has renamed, or all of a file that does not parse.
    matcher.match_lines(&our_rest, &their_rest);
    matcher.match_closing_braces();
    matcher.found
}

struct Matcher<'a> {
    ours: &'a File<'a>,
    theirs: &'a File<'a>,
    found: Vec<Option<usize>>,
}

impl Matcher<'_> {
    fn match_lines(&mut self, ours: &[usize], theirs: &[usize]) {
        let our_lines = self.ours.by_line(ours);
        let their_lines = self.theirs.by_line(theirs);
        let old: Vec<_> = our_lines.iter().map(|it| self.ours.texts(it)).collect();
        let new: Vec<_> = their_lines.iter().map(|it| self.theirs.texts(it)).collect();
        for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
            let (_, old, new) = operation.as_tag_tuple();
            self.match_tokens(&our_lines[old].concat(), &their_lines[new].concat());
        }
    }

    /// Code that has less than half of our tokens is other code, and matches nothing.
    fn match_tokens(&mut self, ours: &[usize], theirs: &[usize]) {
        let old = self.ours.texts(ours);
        let new = self.theirs.texts(theirs);
        let is_code = |index: &&usize| !self.ours.tokens[**index].is_comment;
        let mut pairs = Vec::new();
        let mut equal = 0;
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, old, new) = operation.as_tag_tuple();
            if tag == DiffTag::Equal {
                equal += ours[old.clone()].iter().filter(is_code).count();
            }
            // One token in place of another is a name, a number or a comment of the learner's own.
            if old.len() == new.len() {
                pairs.extend(ours[old].iter().zip(&theirs[new]));
            }
        }
        if equal * 2 < ours.iter().filter(is_code).count() {
            return;
        }
        for (&our, &their) in pairs {
            if self.ours.tokens[our].is_comment == self.theirs.tokens[their].is_comment {
                self.found[our] = Some(their);
            }
        }
    }

    /// One `}` looks like any other, so each follows its `{`.
    fn match_closing_braces(&mut self) {
        let closing: HashMap<usize, usize> = HashMap::from_iter(brace_pairs(&self.theirs.tokens));
        for (open, close) in brace_pairs(&self.ours.tokens) {
            self.found[close] = self.found[open].and_then(|open| closing.get(&open).copied());
        }
    }
}
