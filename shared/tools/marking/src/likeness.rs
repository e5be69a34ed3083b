//! Measuring the similarity of two programs. The code need not parse.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use engine::code::tokens::tokens;
use engine::folder::Files;

/// The keywords and the primitive types, which look like the names of variables.
const RESERVED: &str = "as bool break char const continue else enum f32 f64 false fn for i8 i16 i32 \
    i64 if impl in isize let loop match mod move mut pub ref return self str struct true u8 u16 \
    u32 u64 use usize while";

fn rust_files(files: &Files) -> impl Iterator<Item = (&String, &Vec<u8>)> {
    let is_code = |path: &String| path.starts_with("src/") && path.ends_with(".rs");
    files.iter().filter(move |(path, _)| is_code(path))
}

/// Each line without its comment or its spacing.
fn bare_lines(code: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(code);
    let lines = text.lines().flat_map(|line| line.split("//").next());
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}

/// Whether a token is written as a variable is: not as a field, a function, a type or a constant.
pub fn is_a_variable(tokens: &[&str], at: usize) -> bool {
    let is_a_member = match &tokens[..at] {
        [.., ".", "."] => false,
        [.., "."] | [.., ":", ":"] | [.., "mod"] => true,
        _ => false,
    };
    let is_called = matches!(
        &tokens[at + 1..],
        ["(", ..] | ["!", "(" | "[", ..] | [":", ":", ..]
    );
    tokens[at].starts_with(|c: char| c.is_lowercase() || c == '_')
        && !is_reserved(tokens[at])
        && !is_a_member
        && !is_called
}

pub fn is_reserved(word: &str) -> bool {
    RESERVED.split(' ').any(|reserved| reserved == word)
}

/// Hashes the tokens of a file. A function's variables are numbered as they first appear.
fn hash_code(code: &[u8], hasher: &mut DefaultHasher) {
    let text = String::from_utf8_lossy(code);
    let tokens = tokens(&text, true).into_iter().filter(|it| !it.is_comment);
    let tokens: Vec<&str> = tokens.map(|token| token.text).collect();
    let mut variables = HashMap::new();
    for (at, &token) in tokens.iter().enumerate() {
        if token == "fn" {
            variables.clear();
        }
        if is_a_variable(&tokens, at) {
            let next = variables.len();
            variables.entry(token).or_insert(next).hash(hasher);
        } else if !matches!(tokens[at..], [",", ")" | "]" | "}", ..]) {
            // A formatter adds and removes the last comma of a list, so that is left out.
            token.hash(hasher);
        }
    }
}

/// A hash that is the same for two programs that differ only in comments, in spacing, and in the
/// names of their variables.
pub fn fingerprint(files: &Files) -> u64 {
    let mut hasher = DefaultHasher::new();
    let is_used = |path: &str| match &path["src/".len()..path.len() - ".rs".len()] {
        "main" | "lib" => true,
        // Each exercise is a program of its own.
        _ if !files.contains_key("src/main.rs") => true,
        module => module.contains('/') || declares(files, module),
    };
    for (path, code) in rust_files(files).filter(|(path, _)| is_used(path)) {
        path.hash(&mut hasher);
        hash_code(code, &mut hasher);
    }
    hasher.finish()
}

/// Whether any of the code says `mod NAME;`.
pub fn declares(files: &Files, module: &str) -> bool {
    let line = format!("mod {module};");
    let has_it = |code: &Vec<u8>| str::from_utf8(code).is_ok_and(|code| code.contains(&line));
    files.values().any(has_it)
}

/// The set of a program's lines, without those that are only punctuation.
pub struct Lines(BTreeSet<String>);

impl Lines {
    pub fn of(files: &Files) -> Lines {
        Lines::new(rust_files(files).map(|(_, code)| code.as_slice()))
    }

    fn new<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> Lines {
        let lines = files.into_iter().flat_map(bare_lines);
        Lines(lines.filter(|line| line.len() > 3).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn shared_with(&self, other: &Lines) -> Lines {
        Lines(&self.0 & &other.0)
    }

    pub fn without(&self, other: &Lines) -> Lines {
        Lines(&self.0 - &other.0)
    }

    /// The share of the lines in either that are in both.
    pub fn likeness(&self, other: &Lines) -> f64 {
        let both = self.0.intersection(&other.0).count();
        both as f64 / (self.0.len() + other.0.len() - both).max(1) as f64
    }
}

/// The file of ours that some code is plainly a version of.
pub fn file_like<'a>(code: &[u8], ours: &'a Files) -> Option<&'a str> {
    let lines = Lines::new([code]);
    let mut files = rust_files(ours);
    let like = files.find(|(_, ours)| lines.likeness(&Lines::new([ours.as_slice()])) > 0.5);
    like.map(|(path, _)| path.as_str())
}

#[test]
fn a_copy_with_other_names_for_its_variables_has_the_same_fingerprint() {
    let of = |code: &str| fingerprint(&Files::from([("src/main.rs".into(), code.into())]));
    let first = "fn f(a: u8, b: u8) { for i in 0..a { g(self.x.min(b), i,); } }";
    let copy = "fn f(n: u8, top: u8) {\n // Mine.\n for a in 0..n { g(self.x.min(top), a); } }";
    assert_eq!(of(first), of(copy));
    for (old, new) in [("min", "max"), (".x", ".y"), ("(b)", "(a)"), ("0..", "1..")] {
        assert_ne!(of(first), of(&first.replace(old, new)), "{new}");
    }
}
