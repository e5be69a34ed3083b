//! Cuts a file's tokens into statements.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::Statement;

pub fn split(file: &str, text: &str) -> Vec<Statement> {
    let mut splitter = Splitter {
        file,
        lines: text.lines().collect(),
        function: String::new(),
        block: None,
        current: Statement::default(),
        done: Vec::new(),
    };
    splitter.split(text.parse().unwrap_or_default(), Delimiter::Brace);
    splitter.end_statement();
    splitter.done
}

struct Splitter<'a> {
    file: &'a str,
    lines: Vec<&'a str>,
    /// These two are for the statements that come next.
    function: String,
    block: Option<usize>,
    current: Statement,
    done: Vec<Statement>,
}

impl Splitter<'_> {
    fn split(&mut self, stream: TokenStream, inside: Delimiter) {
        for tree in stream {
            let line = tree.span().start().line;
            match tree {
                TokenTree::Group(group) => self.add_group(&group, line),
                token => match token.to_string().as_str() {
                    // As in `-> Result<Tile, String>`.
                    "," if self.current.is_signature() => self.push(",", line),
                    ";" | "," if inside == Delimiter::Brace => self.end_statement(),
                    "pub" => {}
                    token => self.push(token, line),
                },
            }
        }
    }

    fn add_group(&mut self, group: &Group, line: usize) {
        let first = self.current.tokens.first().map(String::as_str);
        if first == Some("use") {
            return;
        }
        if group.delimiter() == Delimiter::Brace {
            return self.add_block(group.stream());
        }
        let is_attribute = first == Some("#") && !self.current.tokens.contains(&"(".into());
        self.push("(", line);
        self.split(group.stream(), group.delimiter());
        self.current.tokens.pop_if(|last| last == ",");
        self.push(")", group.span_close().start().line);
        if is_attribute {
            self.end_statement();
        }
    }

    fn add_block(&mut self, stream: TokenStream) {
        let outer = (self.function.clone(), self.block);
        if let Some(pair) = self.current.tokens.windows(2).find(|it| it[0] == "fn") {
            self.function = pair[1].clone();
        }
        let index = self.done.len();
        self.end_statement();
        self.block = (index < self.done.len()).then_some(index);
        self.split(stream, Delimiter::Brace);
        self.end_statement();
        (self.function, self.block) = outer;
    }

    fn push(&mut self, token: &str, line: usize) {
        let current = &mut self.current;
        if current.tokens.is_empty() {
            current.line = line;
        }
        for number in current.line + current.lines.len()..=line {
            let text = self.lines.get(number.saturating_sub(1));
            current.lines.push(text.map_or("", |it| it.trim()).into());
        }
        current.tokens.push(token.to_owned());
    }

    /// Imports and doc comments are left out, and so is a scrap of punctuation.
    fn end_statement(&mut self) {
        let mut statement = std::mem::take(&mut self.current);
        let mut words = statement
            .tokens
            .iter()
            .filter(|it| it.contains(char::is_alphanumeric));
        if words
            .next()
            .is_some_and(|first| first != "use" && first != "doc")
        {
            statement.file = self.file.to_owned();
            statement.function = self.function.clone();
            statement.block = self.block;
            self.done.push(statement);
        }
    }
}
