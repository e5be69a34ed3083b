//! Diffs of two versions of a program, item by item.
//!
//! | module | job |
//! | --- | --- |
//! | [`outline`] | splits a file into named pieces, such as functions |
//! | [`select`] | finds pieces by name |
//! | [`items`] | reads, compares and replaces those pieces |
//! | [`align`] | diffs two versions of a file, as one list of rows |
//! | [`changes`] | keeps track of which rows a page has shown |
//! | [`pick`] | chooses the rows that a directive asks for |
//! | [`edit`] | turns those rows into edits that a reader can follow |
//! | [`temporary`] | puts in code that the step does not have, and diffs again from there |
//! | [`place`] | finds where an edit goes in a learner's own text |
//! | [`puzzle`] | shuffles lines, for a learner to put in order |
//! | [`tokens`] | splits text into tokens, even if it does not parse |
//! | [`find`] | finds and replaces text |

pub mod align;
pub mod changes;
pub mod edit;
pub mod find;
mod imports;
pub mod items;
pub mod outline;
pub mod pick;
pub mod place;
pub mod puzzle;
pub mod replacement;
pub mod select;
pub mod temporary;
pub mod tokens;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use anyhow::Result;

use outline::Piece;

/// Begins the comment that marks the place where a learner is to write.
pub const TODO: &str = "// TODO:";

/// One version of one text file.
#[derive(Default)]
pub struct Source {
    pub lines: Vec<String>,
    pub pieces: Vec<Piece>,
    pub is_rust: bool,
    /// Where the book keeps each line's HTML, once it has coloured the file.
    pub html: OnceLock<Vec<String>>,
}

/// The key is whether a file is Rust, and its text.
type ParseCache = HashMap<(bool, String), Arc<Source>>;

/// Steps repeat each other, and each is also the next one's "before", so most files come up often.
static PARSE_CACHE: LazyLock<Mutex<ParseCache>> = LazyLock::new(Mutex::default);

impl Source {
    /// Fails, naming the line, if a Rust file does not parse.
    pub fn parse(path: &str, text: &str) -> Result<Arc<Source>> {
        let cache = || PARSE_CACHE.lock().expect("no panic while held");
        let key = (path.ends_with(".rs"), text.to_owned());
        if let Some(source) = cache().get(&key) {
            return Ok(source.clone());
        }
        let mut source = Source::whole(path, text);
        if source.is_rust {
            source.pieces = outline::pieces(path, text)?;
        }
        let source = Arc::new(source);
        cache().insert(key, source.clone());
        Ok(source)
    }

    /// A file as a single piece, which need not parse.
    pub fn whole(path: &str, text: &str) -> Source {
        let lines: Vec<String> = text.lines().map(str::to_owned).collect();
        let pieces = vec![Piece::file(lines.len())];
        Source {
            lines,
            pieces,
            is_rust: path.ends_with(".rs"),
            html: OnceLock::new(),
        }
    }
}

/// How many spaces a text begins with.
fn indent_width(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

/// Splits `[1, 2, 5]` into `[1, 2]` and `[5]`.
fn consecutive_runs(numbers: &[usize]) -> impl Iterator<Item = &[usize]> {
    numbers.chunk_by(|a, b| a + 1 == *b)
}

/// Shifts code so that its least indented line begins with `indent` spaces.
pub fn reindent(code: &str, indent: usize) -> String {
    let lines: Vec<&str> = code.trim_matches('\n').lines().map(str::trim_end).collect();
    let old_indent = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| indent_width(line))
        .min()
        .unwrap_or(0);
    let mut result = String::new();
    for line in lines {
        if !line.is_empty() {
            result += &" ".repeat(indent);
            result += &line[old_indent..];
        }
        result.push('\n');
    }
    result
}
