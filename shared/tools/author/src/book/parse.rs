//! Parses a page's tokens into a tree of prose, fences and directives.

use anyhow::{Context, Result};
use engine::page::{self, Arguments, Token};

use super::Kind;

pub enum Node {
    /// One line, with its end.
    Prose(String),
    /// A fence that draws no board.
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
    arguments: Arguments,
    pub children: Vec<Node>,
}

impl std::ops::Deref for Directive {
    type Target = Arguments;

    fn deref(&self) -> &Arguments {
        &self.arguments
    }
}

impl Directive {
    /// The first word, which must be there.
    pub fn first(&self, what: &str) -> Result<&str> {
        let word = self.words.first().map(|word| word.trim_end_matches(','));
        word.with_context(|| format!("`{}` needs {what}", self.kind.name))
    }

    /// The words from the `skip`th on, as a title or a caption.
    pub fn text(&self, skip: usize) -> String {
        self.words[skip.min(self.words.len())..].join(" ")
    }
}

type Tokens<'a> = std::vec::IntoIter<(usize, Token<'a>)>;

pub fn parse(text: &str) -> Vec<Node> {
    nodes(&mut page::tokens(text).into_iter(), None)
}

/// Reads to the end of the page, or of the block that was opened on the line `opened`.
fn nodes(tokens: &mut Tokens, opened: Option<usize>) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some((line, token)) = tokens.next() {
        nodes.push(match token {
            Token::Prose(text) => Node::Prose(format!("{text}\n")),
            Token::Fence(it) => fence(&it, line),
            Token::End if opened.is_some() => return nodes,
            Token::End => Node::Mistake(line, "this `{{#end}}` closes nothing".into()),
            Token::Mistake(message) => Node::Mistake(line, message),
            Token::Directive { name, rest, indent } => {
                directive(tokens, &name, &rest, line, indent).map_or_else(
                    |error| Node::Mistake(line, error.to_string()),
                    Node::Directive,
                )
            }
        });
    }
    if let Some(line) = opened {
        nodes.push(Node::Mistake(line, "this block has no `{{#end}}`".into()));
    }
    nodes
}

fn directive(
    tokens: &mut Tokens,
    name: &str,
    rest: &str,
    line: usize,
    indent: &str,
) -> Result<Directive> {
    let kind = super::kind_of(name)?;
    let children = if kind.is_block {
        nodes(tokens, Some(line))
    } else {
        Vec::new()
    };
    // A block's Markdown is already indented as the author wants it.
    let indent = if kind.is_block { "" } else { indent };
    Ok(Directive {
        kind,
        line,
        indent: indent.to_owned(),
        arguments: Arguments::parse(rest, kind.options)?,
        children,
    })
}

fn fence(fence: &page::Fence, line: usize) -> Node {
    let mut info = fence.info.split_whitespace();
    match info.next() {
        Some(kind @ ("board" | "wrong")) => Node::Fence(Fence {
            line,
            is_wrong: kind == "wrong",
            game: info.next().map(str::to_owned),
            text: fence.text(),
        }),
        _ => Node::Code(fence.lines.join("\n") + "\n"),
    }
}
