//! Splits a file into tokens. Unlike a parser, it takes any text, however unfinished.

use std::ops::Range;

pub struct Token<'a> {
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// Counting from 0.
    pub line: usize,
    pub is_comment: bool,
    /// Of its line.
    indent: usize,
}

/// No token is longer than a line. In a file that is not Rust, each line is one token.
pub fn tokens(text: &str, is_rust: bool) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut line_end = 0;
    let mut is_in_comment = false;
    for (line, whole) in text.split_inclusive('\n').enumerate() {
        line_end += whole.len();
        let mut rest = whole.trim_start();
        let indent = whole.len() - rest.len();
        while !rest.is_empty() {
            let mut is_comment = false;
            let mut length = rest.trim_end().len();
            if is_rust && (is_in_comment || rest.starts_with("/*")) {
                let end = rest.find("*/");
                is_in_comment = end.is_none();
                is_comment = true;
                length = end.map_or(length, |end| end + "*/".len());
            } else if is_rust && rest.starts_with("//") {
                is_comment = true;
            } else if is_rust {
                length = code_length(rest.trim_end());
            }
            let start = line_end - rest.len();
            tokens.push(Token {
                text: &rest[..length],
                bytes: start..start + length,
                line,
                is_comment,
                indent,
            });
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// The length of the word, literal or sign that `rest` begins with.
fn code_length(rest: &str) -> usize {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let first = rest.chars().next().unwrap_or(' ');
    if is_in_word(first) {
        return rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
    }
    // A lifetime begins with a quote too.
    let is_character = rest.starts_with("'\\") || rest.chars().nth(2) == Some('\'');
    if first == '"' || (first == '\'' && is_character) {
        let mut is_escaped = false;
        for (at, c) in rest.char_indices().skip(1) {
            if c == first && !is_escaped {
                return at + 1;
            }
            is_escaped = c == '\\' && !is_escaped;
        }
    }
    first.len_utf8()
}

/// The indexes of each `{` and its `}`. If a brace is missing, the indents decide.
pub fn brace_pairs(tokens: &[Token]) -> Vec<(usize, usize)> {
    let count = |brace| tokens.iter().filter(|token| token.text == brace).count();
    let is_balanced = count("{") == count("}");
    let mut open: Vec<usize> = Vec::new();
    let mut pairs = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "{" {
            open.push(index);
        } else if token.text == "}" {
            let is_partner = |&it: &usize| is_balanced || tokens[it].indent == token.indent;
            if let Some(depth) = open.iter().rposition(is_partner) {
                pairs.push((open[depth], index));
                open.truncate(depth);
            }
        }
    }
    pairs
}
