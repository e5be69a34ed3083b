//! A tokenizer for the book's Markdown pages: prose, code fences and directives.

use anyhow::{Context, Result, ensure};

/// Where `cargo course web` puts the steps, within `book/src`.
pub const PLAY: &str = "play";
/// These are mdBook's own, and are left for it.
const MDBOOK_DIRECTIVES: [&str; 4] = ["include", "rustdoc_include", "playground", "title"];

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
    /// A syntax error, and its message.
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
    let mut tokens = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        let trimmed = line.trim();
        let parsed = if trimmed.starts_with("```") || trimmed.starts_with("~~~") {
            parse_fence(&lines[next..])
        } else if trimmed == "{{#end}}" {
            Ok((1, Token::End))
        } else if has_our_directive(line) {
            parse_directive(&lines[next..])
        } else {
            Ok((1, Token::Prose(line)))
        };
        let (length, token) = parsed.unwrap_or_else(|error| (1, Token::Mistake(error.to_string())));
        tokens.push((next + 1, token));
        next += length;
    }
    tokens
}

/// The fence that these lines begin with, and how many lines it takes.
fn parse_fence<'a>(lines: &[&'a str]) -> Result<(usize, Token<'a>)> {
    let opening = lines[0].trim();
    let info = opening.trim_start_matches(['`', '~']);
    let marks = &opening[..opening.len() - info.len()];
    let is_closing = |line: &&str| {
        line.trim().starts_with(marks) && line.trim().trim_matches(['`', '~']).is_empty()
    };
    let inside = lines[1..].iter().position(is_closing);
    let length = inside.context("this fence is never closed")? + 2;
    let fence = Fence {
        info: info.trim(),
        lines: lines[..length].to_vec(),
    };
    Ok((length, Token::Fence(fence)))
}

/// The directive that these lines begin with, and how many lines it takes.
fn parse_directive<'a>(lines: &[&'a str]) -> Result<(usize, Token<'a>)> {
    const NOT_ALONE: &str = "a directive must be on a line of its own, and end with `}}`";
    let mut text = lines[0]
        .trim()
        .strip_prefix("{{#")
        .context(NOT_ALONE)?
        .to_owned();
    let mut length = 1;
    // A long title may be wrapped.
    while !text.contains("}}")
        && let Some(line) = lines.get(length).filter(|line| !line.trim().is_empty())
    {
        text = format!("{text} {}", line.trim());
        length += 1;
    }
    let text = text.strip_suffix("}}").context(NOT_ALONE)?.trim();
    ensure!(!text.contains("{{#"), NOT_ALONE);
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    let indent_width = lines[0].len() - lines[0].trim_start().len();
    let token = Token::Directive {
        name: name.to_owned(),
        rest: rest.to_owned(),
        indent: &lines[0][..indent_width],
    };
    Ok((length, token))
}

/// Whether a line has a directive, other than mdBook's own or one quoted in backticks.
fn has_our_directive(line: &str) -> bool {
    let is_mdbooks = |text: &str| MDBOOK_DIRECTIVES.iter().any(|name| text.starts_with(name));
    line.split('`')
        .step_by(2)
        .flat_map(|unquoted| unquoted.split("{{#").skip(1))
        .any(|directive| !is_mdbooks(directive))
}

/// What follows a directive's name.
pub struct Arguments {
    pub words: Vec<String>,
    options: Vec<(&'static str, String)>,
}

impl Arguments {
    /// `keys` are what it takes as `key=value`, besides `step`. A value may be in quotes.
    pub fn parse(mut rest: &str, keys: &[&'static str]) -> Result<Arguments> {
        let mut words = Vec::new();
        let mut options = Vec::new();
        while let Some(word) = rest.split_whitespace().next() {
            rest = rest.trim_start();
            if let Some((name, after)) = rest.split_once('=')
                && let Some(&key) = keys.iter().chain(&["step"]).find(|&&key| key == name)
            {
                let (value, after_value) = split_value(after)?;
                options.push((key, value.to_owned()));
                rest = after_value;
            } else {
                words.push(word.to_owned());
                rest = &rest[word.len()..];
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

/// Splits an option's value, which may be in either kind of quote, from the text after it.
fn split_value(text: &str) -> Result<(&str, &str)> {
    match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..]
            .split_once(quote)
            .context("a quotation mark is not closed"),
        _ => Ok(text.split_once(' ').unwrap_or((text, ""))),
    }
}
