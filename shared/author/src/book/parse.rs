//! Finds the directives and the board fences in a page's Markdown.

use anyhow::{Context, Result, ensure};

use super::Kind;

/// These are mdBook's own, and are left for it.
const MDBOOK: [&str; 4] = ["include", "rustdoc_include", "playground", "title"];

pub enum Node {
    /// One line, with its end.
    Prose(String),
    /// A fence that is none of ours.
    Code(String),
    Fence(Fence),
    Directive(Directive),
    /// A line's number, and what is wrong with it.
    Mistake(usize, String),
}

/// A fence marked `board` or `wrong`.
pub struct Fence {
    pub line: usize,
    pub is_wrong: bool,
    pub game: Option<String>,
    pub text: String,
}

pub struct Directive {
    pub(super) kind: &'static Kind,
    pub line: usize,
    pub indent: String,
    pub words: Vec<String>,
    options: Vec<(&'static str, String)>,
    pub children: Vec<Node>,
}

impl Directive {
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options
            .iter()
            .find(|(key, _)| *key == name)
            .map(|(_, value)| value.as_str())
    }

    /// The first word, which must be there.
    pub fn first(&self, what: &str) -> Result<&str> {
        let word = self.words.first().map(|word| word.trim_end_matches(','));
        word.with_context(|| format!("`{}` needs {what}", self.kind.name))
    }

    /// The words from the `skip`th on, as a title or a caption.
    pub fn text(&self, skip: usize) -> String {
        self.words[skip.min(self.words.len())..].join(" ")
    }

    fn parse(name: &str, mut rest: &str, line: usize, indent: &str) -> Result<Directive> {
        let kind = super::kind_of(name)?;
        let (mut words, mut options) = (Vec::new(), Vec::new());
        while let Some(word) = rest.split_whitespace().next() {
            rest = rest.trim_start();
            let mut keys = kind.options.iter().chain(&["step"]);
            match keys.find_map(|key| Some((*key, rest.strip_prefix(key)?.strip_prefix('=')?))) {
                Some((key, after)) => {
                    let value;
                    (value, rest) = match after.strip_prefix('"') {
                        Some(quoted) => quoted
                            .split_once('"')
                            .context("a quotation mark is not closed")?,
                        None => after.split_once(' ').unwrap_or((after, "")),
                    };
                    options.push((key, value.to_owned()));
                }
                None => {
                    words.push(word.to_owned());
                    rest = &rest[word.len()..];
                }
            }
        }
        Ok(Directive {
            kind,
            line,
            indent: indent.to_owned(),
            words,
            options,
            children: Vec::new(),
        })
    }
}

pub fn parse(text: &str) -> Vec<Node> {
    let lines: Vec<&str> = text.lines().collect();
    Parser { lines, next: 0 }.nodes(None)
}

struct Parser<'a> {
    lines: Vec<&'a str>,
    next: usize,
}

impl<'a> Parser<'a> {
    fn line(&mut self) -> Option<&'a str> {
        let line = self.lines.get(self.next)?;
        self.next += 1;
        Some(line)
    }

    /// Reads to the end of the page, or of the block that was opened on the line `opened`.
    fn nodes(&mut self, opened: Option<usize>) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some(line) = self.line() {
            let (number, trimmed) = (self.next, line.trim());
            if trimmed.starts_with("```") || trimmed.starts_with("~~~") {
                nodes.push(self.fence(line));
            } else if trimmed == "{{#end}}" {
                if opened.is_some() {
                    return nodes;
                }
                nodes.push(Node::Mistake(
                    number,
                    "this `{{#end}}` closes nothing".into(),
                ));
            } else if has_our_directive(line) {
                let directive = self.directive(line).map(Node::Directive);
                nodes.push(
                    directive.unwrap_or_else(|error| Node::Mistake(number, error.to_string())),
                );
            } else {
                nodes.push(Node::Prose(format!("{line}\n")));
            }
        }
        nodes.extend(opened.map(|line| Node::Mistake(line, "this block has no `{{#end}}`".into())));
        nodes
    }

    fn directive(&mut self, line: &str) -> Result<Directive> {
        const ALONE: &str = "a directive must be on a line of its own, and end with `}}`";
        let number = self.next;
        let mut text = line.trim().strip_prefix("{{#").context(ALONE)?.to_owned();
        // A long title may be wrapped.
        while !text.contains("}}")
            && self
                .lines
                .get(self.next)
                .is_some_and(|line| !line.trim().is_empty())
        {
            text = format!("{text} {}", self.line().unwrap_or_default().trim());
        }
        let text = text.strip_suffix("}}").context(ALONE)?.trim();
        ensure!(!text.contains("{{#"), ALONE);
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut directive = Directive::parse(name, rest, number, indent)?;
        if directive.kind.is_block {
            directive.children = self.nodes(Some(number));
            // Its Markdown is already indented as the author wants it.
            directive.indent.clear();
        }
        Ok(directive)
    }

    fn fence(&mut self, opening: &str) -> Node {
        let line = self.next;
        let info = opening.trim().trim_start_matches(['`', '~']);
        let marks = &opening.trim()[..opening.trim().len() - info.len()];
        let is_closing = |line: &str| {
            line.trim().starts_with(marks) && line.trim().trim_matches(['`', '~']).is_empty()
        };
        let Some(length) = self.lines[line..].iter().position(|line| is_closing(line)) else {
            return Node::Mistake(line, "this fence is never closed".into());
        };
        self.next += length + 1;
        let mut info = info.split_whitespace();
        match info.next() {
            Some(kind @ ("board" | "wrong")) => {
                let text = self.lines[line..line + length].join("\n");
                Node::Fence(Fence {
                    line,
                    is_wrong: kind == "wrong",
                    game: info.next().map(str::to_owned),
                    text,
                })
            }
            _ => Node::Code(self.lines[line - 1..self.next].join("\n") + "\n"),
        }
    }
}

/// Whether a line has a directive, other than mdBook's own or one quoted in backticks.
fn has_our_directive(line: &str) -> bool {
    let unquoted = line.split('`').step_by(2);
    let mut names = unquoted.flat_map(|text| text.split("{{#").skip(1));
    names.any(|name| !MDBOOK.iter().any(|theirs| name.starts_with(theirs)))
}
