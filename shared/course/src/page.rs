//! Cuts a page of the book into prose, fences and directives.

use anyhow::{Context, Result, ensure};

/// Where `cargo course web` puts the steps, within `book/src`.
pub const PLAY: &str = "play";
/// These are mdBook's own, and are left for it.
const MDBOOK: [&str; 4] = ["include", "rustdoc_include", "playground", "title"];

pub enum Token<'a> {
    /// One line, without its end.
    Prose(&'a str),
    Fence(Fence<'a>),
    /// `{{#name rest}}`
    Directive {
        name: String,
        rest: String,
        indent: &'a str,
    },
    /// `{{#end}}`
    End,
    Mistake(String),
}

impl<'a> Token<'a> {
    pub fn as_fence(&self) -> Option<&Fence<'a>> {
        match self {
            Token::Fence(fence) => Some(fence),
            _ => None,
        }
    }
}

pub struct Fence<'a> {
    /// What follows the opening backticks.
    pub info: &'a str,
    /// With the lines that open and close it.
    pub lines: Vec<&'a str>,
}

impl Fence<'_> {
    pub fn text(&self) -> String {
        self.lines[1..self.lines.len() - 1].join("\n")
    }
}

/// Each token, with the number of the line on which it begins.
pub fn tokens(text: &str) -> Vec<(usize, Token<'_>)> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut tokens, mut next) = (Vec::new(), 0);
    while let Some(line) = lines.get(next) {
        let trimmed = line.trim();
        let read = if trimmed.starts_with("```") || trimmed.starts_with("~~~") {
            fence(&lines[next..])
        } else if trimmed == "{{#end}}" {
            Ok((1, Token::End))
        } else if has_our_directive(line) {
            directive(&lines[next..])
        } else {
            Ok((1, Token::Prose(line)))
        };
        let (length, token) = read.unwrap_or_else(|error| (1, Token::Mistake(error.to_string())));
        tokens.push((next + 1, token));
        next += length;
    }
    tokens
}

/// The fence that these lines begin with, and how many it takes.
fn fence<'a>(lines: &[&'a str]) -> Result<(usize, Token<'a>)> {
    let opening = lines[0].trim();
    let info = opening.trim_start_matches(['`', '~']);
    let marks = &opening[..opening.len() - info.len()];
    let is_closing = |line: &&str| {
        line.trim().starts_with(marks) && line.trim().trim_matches(['`', '~']).is_empty()
    };
    let inside = lines[1..].iter().position(is_closing);
    let length = inside.context("this fence is never closed")? + 2;
    let (info, lines) = (info.trim(), lines[..length].to_vec());
    Ok((length, Token::Fence(Fence { info, lines })))
}

fn directive<'a>(lines: &[&'a str]) -> Result<(usize, Token<'a>)> {
    const ALONE: &str = "a directive must be on a line of its own, and end with `}}`";
    let mut text = lines[0]
        .trim()
        .strip_prefix("{{#")
        .context(ALONE)?
        .to_owned();
    let mut length = 1;
    // A long title may be wrapped.
    while !text.contains("}}")
        && let Some(line) = lines.get(length).filter(|line| !line.trim().is_empty())
    {
        text = format!("{text} {}", line.trim());
        length += 1;
    }
    let text = text.strip_suffix("}}").context(ALONE)?.trim();
    ensure!(!text.contains("{{#"), ALONE);
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    let token = Token::Directive {
        name: name.to_owned(),
        rest: rest.to_owned(),
        indent: &lines[0][..lines[0].len() - lines[0].trim_start().len()],
    };
    Ok((length, token))
}

/// Whether a line has a directive, other than mdBook's own or one quoted in backticks.
fn has_our_directive(line: &str) -> bool {
    let unquoted = line.split('`').step_by(2);
    let mut names = unquoted.flat_map(|text| text.split("{{#").skip(1));
    names.any(|name| !MDBOOK.iter().any(|theirs| name.starts_with(theirs)))
}

/// What follows a directive's name.
pub struct Arguments {
    pub words: Vec<String>,
    options: Vec<(&'static str, String)>,
}

impl Arguments {
    /// `keys` are what it takes as `key=value`, besides `step`. Either kind of quote may hold a value.
    pub fn parse(mut rest: &str, keys: &[&'static str]) -> Result<Arguments> {
        let (mut words, mut options) = (Vec::new(), Vec::new());
        while let Some(word) = rest.split_whitespace().next() {
            rest = rest.trim_start();
            let mut keys = keys.iter().chain(&["step"]);
            match keys.find_map(|key| Some((*key, rest.strip_prefix(key)?.strip_prefix('=')?))) {
                Some((key, after)) => {
                    let value;
                    (value, rest) = match after.chars().next() {
                        Some(quote @ ('"' | '\'')) => after[1..]
                            .split_once(quote)
                            .context("a quotation mark is not closed")?,
                        _ => after.split_once(' ').unwrap_or((after, "")),
                    };
                    options.push((key, value.to_owned()));
                }
                None => {
                    words.push(word.to_owned());
                    rest = &rest[word.len()..];
                }
            }
        }
        Ok(Arguments { words, options })
    }

    pub fn option(&self, key: &str) -> Option<&str> {
        self.options(key).first().copied()
    }

    /// Every value of an option that may be repeated.
    pub fn options(&self, key: &str) -> Vec<&str> {
        let given = self.options.iter().filter(|(name, _)| *name == key);
        given.map(|(_, value)| value.as_str()).collect()
    }
}
