//! What a program defines, and where. It goes by lines and braces, since the code may not parse.

use std::ops::RangeInclusive;

use super::pattern::{is_in_word, words};
use crate::folder::Files;

const KEYWORDS: [&str; 7] = ["fn", "const", "static", "struct", "enum", "type", "trait"];

pub struct Definition {
    /// Its keyword, or else `field` or `variant`.
    pub kind: &'static str,
    /// An `impl` has its whole heading as its name.
    pub name: String,
    pub file: String,
    /// Counting from 1.
    pub lines: RangeInclusive<usize>,
    /// The heading of the definition that holds it, such as `impl Board` or `fn main`.
    pub parent: Option<String>,
    pub derives_copy: bool,
}

impl Definition {
    /// The type whose method, field or variant this is.
    pub fn owner(&self) -> Option<&str> {
        self.parent.as_ref()?.rsplit(' ').next()
    }

    fn heading(&self) -> String {
        match self.kind {
            "impl" => self.name.clone(),
            kind => format!("{kind} {}", self.name),
        }
    }
}

pub fn of(files: &Files) -> Vec<Definition> {
    let rust = files.iter().filter(|(path, _)| path.ends_with(".rs"));
    rust.flat_map(|(path, bytes)| in_file(path, &String::from_utf8_lossy(bytes)))
        .collect()
}

fn in_file(path: &str, text: &str) -> Vec<Definition> {
    let mut found: Vec<Definition> = Vec::new();
    // For each open brace, the index of the definition whose body it begins.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut without_body = None;
    let mut derives_copy = false;
    for (number, line) in (1..).zip(code_lines(text)) {
        let parent = open.iter().flatten().last().map(|&index| &found[index]);
        if line.trim_start().starts_with("#[") {
            derives_copy |= words(&line).any(|word| word == "Copy");
        } else if let Some((kind, name)) = defined_by(&line, parent) {
            without_body = Some(found.len());
            found.push(Definition {
                kind,
                name,
                file: path.to_owned(),
                lines: number..=number,
                parent: parent.map(Definition::heading),
                derives_copy: std::mem::take(&mut derives_copy),
            });
        }
        for c in line.chars() {
            if c == '{' {
                open.push(without_body.take());
            } else if c == '}'
                && let Some(Some(index)) = open.pop()
            {
                found[index].lines = *found[index].lines.start()..=number;
            }
        }
        if line.trim_end().ends_with([';', '}']) {
            without_body = None;
        }
    }
    found
}

fn defined_by(line: &str, parent: Option<&Definition>) -> Option<(&'static str, String)> {
    let is_visibility = |word: &&str| ["pub", "crate", "super"].contains(word);
    let all: Vec<&str> = words(line).skip_while(is_visibility).collect();
    let all = match all.as_slice() {
        ["const", "fn", ..] => &all[1..],
        all => all,
    };
    let first = *all.first()?;
    if let Some(keyword) = KEYWORDS.into_iter().find(|it| *it == first) {
        return Some((keyword, (*all.get(1)?).to_owned()));
    }
    if first == "impl" {
        return Some(("impl", without_generics(line.split('{').next()?)));
    }
    match parent?.kind {
        "struct" => Some(("field", first.to_owned())),
        "enum" => Some(("variant", first.to_owned())),
        _ => None,
    }
}

fn without_generics(heading: &str) -> String {
    let mut depth = 0;
    let mut kept = String::new();
    for c in heading.chars() {
        match c {
            '<' => depth += 1,
            '>' => depth -= 1,
            _ if depth == 0 && (is_in_word(c) || ": ".contains(c)) => kept.push(c),
            _ => {}
        }
    }
    kept.trim().to_owned()
}

/// A file's lines, without its comments, strings and characters. A line that begins inside a string
/// has no indentation that means anything, so it is given a great deal.
pub fn code_lines(text: &str) -> Vec<String> {
    let mut code = String::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let length = literal_length(rest);
        if length == 0 {
            code.push(c);
        }
        for _ in rest[..length].matches('\n') {
            code += &format!("\n{:80}", "");
        }
        rest = &rest[length.max(c.len_utf8())..];
    }
    code.lines().map(str::to_owned).collect()
}

/// The length of the comment, string or character that the text begins with, or else 0.
fn literal_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
        [b'/', b'*', ..] => text.find("*/").map_or(text.len(), |end| end + 2),
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', _, b'\'', ..] => 3,
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let end = rest.iter().position(|&byte| {
                let is_end = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                is_end
            });
            end.map_or(text.len(), |end| end + 2)
        }
        _ => 0,
    }
}

#[test]
fn definitions_are_found_in_code_that_does_not_parse() {
    let text = r#"#[derive(Copy)]
pub struct A {
    pub x: [u8; 2], // fn not_this() {
}
impl<'a, T> B for C<'a, T> {
    pub const fn f(
        y: u8,
    ) {
        if y == '{' and "\"}
            fn nor_this" {}
    }
}"#;
    let describe = |it: Definition| {
        let (heading, owner) = (it.heading(), it.owner().unwrap_or("-"));
        format!("{heading} {:?} {owner} {}", it.lines, it.derives_copy)
    };
    let found: Vec<String> = in_file("a.rs", text).into_iter().map(describe).collect();
    let wanted = [
        "struct A 2..=4 - true",
        "field x 3..=3 A false",
        "impl B for C 5..=12 - false",
        "fn f 6..=11 C false",
    ];
    assert_eq!(found, wanted);
}
