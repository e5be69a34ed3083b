//! Finds and replaces a function in a student's file. It goes by tokens, so the file may be laid
//! out in any way, and need not parse.

use std::collections::BTreeSet;
use std::ops::Range;

use engine::code::tokens::{Token, brace_pairs, tokens};
use engine::folder::Files;
use engine::step;
use engine::task::gaps::Gap;

use crate::likeness::{is_a_variable, is_reserved};

/// A function, from its `fn` to its closing brace.
pub struct Function<'a> {
    pub path: String,
    file: &'a str,
    /// Without comments.
    tokens: Vec<Token<'a>>,
    /// The index of the brace that opens its body.
    body: usize,
}

impl<'a> Function<'a> {
    /// The function that a gap names.
    pub fn find(code: &'a Files, gap: &Gap) -> Option<Function<'a>> {
        let path = step::resolve_file(&gap.file, code.keys()).ok()?;
        let file = str::from_utf8(&code[&path]).ok()?;
        let mut tokens = tokens(file, true);
        tokens.retain(|token| !token.is_comment);
        let pairs = brace_pairs(&tokens);
        let (owner, name) = gap.item.rsplit_once("::").unwrap_or(("", &gap.item));
        let is_in_its_impl = |at: usize| {
            let block = pairs.iter().find(|pair| (pair.0..pair.1).contains(&at));
            let before = &tokens[..block.map_or(0, |pair| pair.0)];
            let mut heading = before.iter().rev().take_while(|it| it.text != "impl");
            owner.is_empty() || heading.any(|token| token.text == owner)
        };
        let is_named = |at: usize| tokens[at].text == "fn" && tokens[at + 1].text == name;
        let mut places = 0..tokens.len().saturating_sub(1);
        let start = places.find(|&at| is_named(at) && is_in_its_impl(at))?;
        let opens = (start..tokens.len()).find(|&at| tokens[at].text == "{")?;
        let (_, closes) = *pairs.iter().find(|pair| pair.0 == opens)?;
        Some(Function {
            path,
            file,
            tokens: tokens.drain(start..=closes).collect(),
            body: opens - start,
        })
    }

    fn bytes(&self) -> Range<usize> {
        self.tokens[0].bytes.start..self.tokens[self.tokens.len() - 1].bytes.end
    }

    fn body(&self) -> Vec<&'a str> {
        self.tokens[self.body..].iter().map(|it| it.text).collect()
    }

    /// How many lines are between its braces, without blank lines and comments.
    pub fn length(&self) -> usize {
        let inside = &self.tokens[self.body + 1..self.tokens.len() - 1];
        BTreeSet::from_iter(inside.iter().map(|token| token.line)).len()
    }

    /// Whether the two differ only in comments and spacing.
    pub fn is_same_as(&self, other: &Function) -> bool {
        let others = other.tokens.iter().map(|it| it.text);
        self.tokens.iter().map(|it| it.text).eq(others)
    }

    /// Whether it has `todo!()` or `unimplemented!()` in it.
    pub fn is_unfinished(&self) -> bool {
        self.body().windows(2).any(is_a_todo)
    }

    /// Whether it panics in that way before it does anything.
    pub fn begins_with_todo(&self) -> bool {
        self.body().get(1..3).is_some_and(is_a_todo)
    }

    /// The fields, constants, functions and types that its body uses.
    pub fn names(&self) -> BTreeSet<&'a str> {
        let body = self.body();
        let is_a_name = |&at: &usize| {
            body[at].starts_with(char::is_alphabetic)
                && !is_reserved(body[at])
                && !is_a_variable(&body, at)
        };
        (0..body.len())
            .filter(is_a_name)
            .map(|at| body[at])
            .collect()
    }

    /// How many different numbers, characters and strings are written out in its body.
    pub fn literals(&self) -> usize {
        let is_a_literal = |text: &&str| {
            text.starts_with(|c: char| c.is_ascii_digit())
                || (text.len() > 1 && text.starts_with(['"', '\'']))
        };
        BTreeSet::from_iter(self.body().into_iter().filter(is_a_literal)).len()
    }

    /// Puts this function in place of the one of its name in some code. It is `None` if that has
    /// no such function.
    pub fn put_into(&self, mut code: Files, gap: &Gap) -> Option<Files> {
        let theirs = Function::find(&code, gap)?;
        if theirs.is_same_as(self) {
            return Some(code);
        }
        let mut text = theirs.file.to_owned();
        text.replace_range(theirs.bytes(), &self.file[self.bytes()]);
        let path = theirs.path;
        code.insert(path, text.into_bytes());
        Some(code)
    }
}

fn is_a_todo(pair: &[&str]) -> bool {
    matches!(pair, ["todo" | "unimplemented", "!"])
}

#[test]
fn a_function_is_replaced_in_its_own_impl_however_it_is_laid_out() {
    let gap = r#"{ "file": "a.rs", "function": "B::new", "job": "" }"#;
    let gap: Gap = serde_json::from_str(gap).unwrap();
    let code = |text: &str| Files::from([("src/a.rs".into(), text.into())]);
    let ours = code("impl B {\n    fn new(n: u8) -> B {\n        B(n.min(MAX))\n    }\n}");
    let ours = Function::find(&ours, &gap).unwrap();
    assert_eq!(Vec::from_iter(ours.names()), ["B", "MAX", "min"]);

    let theirs = "impl A { fn new() {} } // fn new\r\nimpl B { pub fn new(x: u8) -> B { '}' 3 } }";
    let expected = "impl A { fn new() {} } // fn new\r\n\
                    impl B { pub fn new(n: u8) -> B {\n        B(n.min(MAX))\n    } }";
    assert_eq!(Function::find(&code(theirs), &gap).unwrap().literals(), 2);
    assert_eq!(ours.put_into(code(theirs), &gap), Some(code(expected)));
    assert_eq!(ours.put_into(code("impl A { fn new() {} }"), &gap), None);
}
