//! A program as a list of statements, for comparing code apart from its layout, comments and names.

mod splitter;

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, capture_diff_slices, get_diff_ratio};

use crate::folder::Files;
use splitter::split;

/// Of a statement that is probably another one, mistyped.
const MIN_LIKENESS: f32 = 0.6;

/// The tokens up to a `;`, a brace, or a comma between fields or arms.
#[derive(Clone, Default)]
pub struct Statement {
    pub file: String,
    /// The name of the function that it is in. Outside all functions, this is empty.
    pub function: String,
    /// The number of its first line.
    pub line: usize,
    /// Its lines, as they are written.
    pub lines: Vec<String>,
    tokens: Vec<String>,
    /// The index, in its file, of the statement that opens its block.
    block: Option<usize>,
}

impl Statement {
    pub fn first_line(&self) -> &str {
        self.lines.first().map_or("", String::as_str)
    }

    pub fn is_signature(&self) -> bool {
        self.tokens.iter().any(|token| token == "fn")
    }

    /// Whether it is, or calls, a function that draws. The order of those makes the picture.
    fn draws(&self) -> bool {
        self.tokens.iter().any(|token| token.starts_with("draw"))
    }

    /// From 0 to 1: the share of tokens that two statements have in common.
    fn likeness(&self, other: &Statement) -> f32 {
        let changes = capture_diff_slices(Algorithm::Myers, &self.tokens, &other.tokens);
        get_diff_ratio(&changes, self.tokens.len(), other.tokens.len())
    }
}

#[derive(Default)]
pub struct Statements {
    by_file: BTreeMap<String, Vec<Statement>>,
    /// The names that the learner chose themselves. Each may stand for any name of ours.
    own_names: BTreeSet<String>,
}

impl Statements {
    /// A file whose brackets do not match has no statements.
    pub fn of(files: &Files) -> Statements {
        let mut statements = Statements::default();
        let is_code = |path: &String| path.starts_with("src/") && path.ends_with(".rs");
        for (file, bytes) in files.iter().filter(|(path, _)| is_code(path)) {
            let text = String::from_utf8_lossy(bytes);
            statements.by_file.insert(file.clone(), split(file, &text));
        }
        statements
    }

    /// A learner's code. `our_words` are all the tokens of our versions of it.
    pub fn of_learner(files: &Files, our_words: &BTreeSet<String>) -> Statements {
        let mut statements = Statements::of(files);
        let mut names: BTreeSet<String> = statements.words().cloned().collect();
        names.retain(|word| is_name(word) && !our_words.contains(word));
        // A function that they call and do not define is a library's, and does something else.
        let pairs = || statements.all().flat_map(|it| it.tokens.windows(2));
        let is_defined = |name: &str| pairs().any(|pair| pair[0] == "fn" && pair[1] == name);
        let is_called = |name: &str| pairs().any(|pair| pair[0] == name && pair[1] == "(");
        names.retain(|name| {
            name.starts_with(char::is_uppercase) || is_defined(name) || !is_called(name)
        });
        statements.own_names = names;
        statements
    }

    pub fn all(&self) -> impl Iterator<Item = &Statement> {
        self.by_file.values().flatten()
    }

    pub fn words(&self) -> impl Iterator<Item = &String> {
        self.all().flat_map(|statement| &statement.tokens)
    }

    fn in_file_of(&self, statement: &Statement) -> impl Iterator<Item = &Statement> {
        self.by_file.get(&statement.file).into_iter().flatten()
    }

    /// How many times its function has this very statement.
    pub fn count(&self, wanted: &Statement) -> usize {
        let is_it = |it: &&Statement| it.function == wanted.function && it.tokens == wanted.tokens;
        self.in_file_of(wanted).filter(is_it).count()
    }

    /// Like [`count`](Self::count), but the learner's own names may stand for ours.
    pub fn count_like(&self, ours: &Statement) -> usize {
        self.like(ours).len()
    }

    fn like(&self, ours: &Statement) -> Vec<&Statement> {
        let all = self.in_file_of(ours);
        all.filter(|it| self.is_like(it, ours)).collect()
    }

    fn is_like(&self, theirs: &Statement, ours: &Statement) -> bool {
        let is_like = |(theirs, ours): (&String, &String)| {
            theirs == ours || (self.own_names.contains(theirs) && is_name(ours))
        };
        theirs.tokens.len() == ours.tokens.len()
            && is_like((&theirs.function, &ours.function))
            && theirs.tokens.iter().zip(&ours.tokens).all(is_like)
    }

    pub fn has_function(&self, file: &str, name: &str) -> bool {
        self.all().any(|it| it.file == file && it.function == name)
    }

    /// Whether two programs have the same statements in a function of one file.
    pub fn same_function(&self, other: &Statements, file: &str, name: &str) -> bool {
        let tokens = |all: &Statements| -> Vec<Vec<String>> {
            let all = all
                .all()
                .filter(|it| it.file == file && it.function == name);
            all.map(|it| it.tokens.clone()).collect()
        };
        tokens(self) == tokens(other)
    }

    fn block_of(&self, statement: &Statement) -> Option<&Statement> {
        self.by_file.get(&statement.file)?.get(statement.block?)
    }

    /// The learner's statement that is most like one of ours, of those that we do not have.
    pub fn mistyped(&self, wanted: &Statement, ours: &Statements) -> Option<&Statement> {
        let is_ours =
            |theirs: &Statement| ours.in_file_of(wanted).any(|it| self.is_like(theirs, it));
        let candidates = self.in_file_of(wanted);
        candidates
            .filter(|it| it.function == wanted.function && !is_ours(it))
            .map(|it| (it.likeness(wanted), it))
            .filter(|(likeness, _)| *likeness >= MIN_LIKENESS)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, it)| it)
    }

    /// If the learner has one of our statements in the wrong place: their statement, and where the
    /// book has it. A statement that occurs more than once is not judged.
    pub fn misplaced(&self, wanted: &Statement, ours: &Statements) -> Option<(&Statement, String)> {
        let only = |it: &Statement| match self.like(it)[..] {
            [theirs] if ours.count(it) == 1 => Some(theirs),
            _ => None,
        };
        let theirs = only(wanted)?;
        let block = ours.block_of(wanted)?;
        let is_in_block = self
            .block_of(theirs)
            .is_some_and(|it| self.is_like(it, block));
        if !is_in_block && self.count_like(block) > 0 {
            return Some((theirs, format!("directly inside `{}`", block.first_line())));
        }
        let others = || {
            ours.in_file_of(wanted)
                .filter(|it| it.function == wanted.function)
        };
        let is_swapped = |other: &Statement| {
            only(other).is_some_and(|it| (wanted.line > other.line) != (theirs.line > it.line))
        };
        if !wanted.draws() || !others().filter(|it| it.draws()).any(is_swapped) {
            return None;
        }
        let earlier = others().filter(|it| it.block == wanted.block && it.line < wanted.line);
        let place = match earlier.last().map(Statement::first_line) {
            Some(line) if line.ends_with('{') => {
                format!("just after the block that begins `{line}`")
            }
            Some(line) => format!("just after `{line}`"),
            None => format!("first, inside `{}`", block.first_line()),
        };
        Some((theirs, place))
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

#[test]
fn layout_comments_and_own_names_make_no_difference() {
    let files = |code: &str| Files::from([("src/main.rs".into(), code.into())]);
    let ours = Statements::of(&files(
        "use a::{b, c};\n/// Why.\nfn f() { let x = 1; rect(x, 2); }",
    ));
    let words = ours.words().cloned().collect();
    let missing = |code: &str| {
        let theirs = Statements::of_learner(&files(code), &words);
        ours.all().filter(|it| theirs.count_like(it) == 0).count()
    };
    assert_eq!(
        missing("pub fn mine() {\n let left = 1; // so\n rect(\nleft,\n2,\n)\n}"),
        0
    );
    assert_eq!(missing("fn f() { let x = 1; rect(x, 3); }"), 1);
    assert_eq!(missing("fn f() { let x = 1; circle(x, 2); }"), 1);
    assert_eq!(missing("fn f() { let x = 1; /* rect(x, 2); */ }"), 1);
}

#[test]
fn a_comma_in_the_return_type_does_not_hide_a_function() {
    let code = "fn read() -> Result<u8, String> { Ok(1) }";
    let statements = Statements::of(&Files::from([("src/main.rs".into(), code.into())]));
    assert!(statements.has_function("src/main.rs", "read"));
}

#[test]
fn a_statement_in_the_wrong_block_or_drawn_in_the_wrong_order_is_misplaced() {
    let of = |code: &str| {
        let code = code
            .replace(';', ";\n")
            .replace('{', "{\n")
            .replace('}', "}\n");
        Statements::of(&Files::from([("src/main.rs".into(), code.into())]))
    };
    let ours = of("fn f() { if a { b(); } c(); draw_d(); draw_e(); }");
    let places = |code: &str| -> Vec<String> {
        let theirs = of(code);
        let all = ours.all().filter_map(|it| theirs.misplaced(it, &ours));
        all.map(|(_, place)| place).collect()
    };
    assert!(places("fn f() { c(); if a { b(); } draw_d(); draw_e(); }").is_empty());
    assert_eq!(
        places("fn f() { if a { b(); c(); } draw_d(); draw_e(); }"),
        ["directly inside `fn f() {`"]
    );
    assert_eq!(
        places("fn f() { if a { b(); } c(); draw_e(); draw_d(); }"),
        ["just after `c();`", "just after `draw_d();`"]
    );
}
