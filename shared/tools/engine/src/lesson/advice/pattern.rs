//! Patterns for messages and code. They go by whole words and punctuation, and ignore spaces.
//!
//! | in a pattern | matches |
//! | --- | --- |
//! | `$name` | a name, such as `row` or `self.rows`. Between backticks, any text but a backtick |
//! | `$name`, again | the same text as before |
//! | `…` | anything, or nothing |
//! | `^` first, `$` last | the start and the end |

use std::collections::BTreeMap;
use std::ops::Range;

/// The text that each placeholder stands for.
pub type Captures = BTreeMap<String, String>;

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_in_word(c)).filter(|it| !it.is_empty())
}

/// Finds the pattern in the text, and returns the `known` captures with its own.
pub fn find(pattern: &str, text: &str, known: &Captures) -> Option<Captures> {
    let pattern = match pattern.strip_prefix('^') {
        Some(rest) => rest.to_owned(),
        None => format!("…{pattern}"),
    };
    let parts: Vec<&str> = tokens(&pattern).map(|range| &pattern[range]).collect();
    let matcher = Matcher {
        text,
        tokens: tokens(text).collect(),
    };
    matcher.matches(&parts, 0, false, known)
}

/// Replaces each placeholder. It is `None` if one of them was not captured.
pub fn fill(template: &str, captures: &Captures) -> Option<String> {
    let mut pieces = template.split('$');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let name = words(piece).next()?;
        text += captures.get(name)?;
        text += piece.strip_prefix(name)?;
    }
    Some(text)
}

/// Where each word and each punctuation mark is.
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let word = rest.len() - rest.trim_start_matches(is_in_word).len();
        end = start + word.max(rest.chars().next()?.len_utf8());
        Some(start..end)
    })
}

struct Matcher<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
}

impl Matcher<'_> {
    /// Matches the parts of a pattern from the token `at`. `is_quoted` is true between backticks.
    fn matches(
        &self,
        parts: &[&str],
        at: usize,
        is_quoted: bool,
        known: &Captures,
    ) -> Option<Captures> {
        match parts {
            [] => Some(known.clone()),
            ["$"] => (at == self.tokens.len()).then(|| known.clone()),
            ["…", rest @ ..] => {
                (at..=self.tokens.len()).find_map(|at| self.matches(rest, at, is_quoted, known))
            }
            ["$", name, rest @ ..] => self.ends(at, is_quoted).into_iter().find_map(|end| {
                let text = &self.text[self.tokens[at].start..self.tokens[end - 1].end];
                if known.get(*name).is_some_and(|before| before != text) {
                    return None;
                }
                let mut known = known.clone();
                known.insert((*name).to_owned(), text.to_owned());
                self.matches(rest, end, is_quoted, &known)
            }),
            [part, rest @ ..] if self.token(at) == Some(part) => {
                self.matches(rest, at + 1, is_quoted != (*part == "`"), known)
            }
            _ => None,
        }
    }

    /// Where a placeholder that begins at this token could end, longest first.
    fn ends(&self, start: usize, is_quoted: bool) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut at = start;
        while let Some(token) = self.token(at) {
            let wants_word = (at - start).is_multiple_of(2);
            at += 1;
            if (is_quoted && token != "`") || (wants_word && token.starts_with(is_in_word)) {
                ends.push(at);
            } else if wants_word || token != "." {
                break;
            }
        }
        ends.reverse();
        ends
    }

    fn token(&self, at: usize) -> Option<&str> {
        Some(&self.text[self.tokens.get(at)?.clone()])
    }
}

#[test]
fn a_pattern_goes_by_words_and_fills_its_placeholders() {
    for (pattern, text, wanted) in [
        ("$a and", "x  and y", Some("x")),
        ("$a and", "use rand;", None),
        ("found `$a`", "found `&mut [u8; 2]`", Some("&mut [u8; 2]")),
        ("`Vec<$a>`", "`Vec<Vec<é>>`", Some("Vec<é>")),
        ("`$a` or", "`x` and `y`", None),
        ("$a.push(", "self.rows.push(1)", Some("self.rows")),
        ("in $a … $a.push", "in xs { ys.push(1) }", None),
        ("in $a … $a.push", "in xs { xs.push(1) }", Some("xs")),
        ("^$a =", "let x = 1", None),
        ("^if $a:$", "  if x: ", Some("x")),
        ("^if $a:$", "if x: y", None),
    ] {
        let captures = find(pattern, text, &Captures::new());
        let filled = captures.and_then(|it| fill("$a", &it));
        assert_eq!(filled.as_deref(), wanted, "{pattern} in {text}");
    }
}
