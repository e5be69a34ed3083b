//! How alike two programs are. The code need not parse.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use course::step::Files;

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

fn bare(code: &[u8]) -> String {
    let code = bare_lines(code).concat();
    let mut parts = code.split("/*");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    kept.extend(parts.map(|part| part.split_once("*/").map_or(part, |(_, after)| after)));
    // A formatter adds and removes the last comma of a list.
    let kept = kept.replace(",)", ")").replace(",]", "]");
    kept.replace(",}", "}")
}

/// The same for two programs that differ only in comments and spacing.
pub fn fingerprint(files: &Files) -> u64 {
    let mut hasher = DefaultHasher::new();
    let is_used = |path: &str| match &path["src/".len()..path.len() - ".rs".len()] {
        "main" | "lib" => true,
        module => module.contains('/') || declares(files, module),
    };
    for (path, code) in rust_files(files).filter(|(path, _)| is_used(path)) {
        (path, bare(code)).hash(&mut hasher);
    }
    hasher.finish()
}

/// Whether any of the code says `mod NAME;`.
pub fn declares(files: &Files, module: &str) -> bool {
    let line = format!("mod {module};");
    let has_it = |code: &Vec<u8>| str::from_utf8(code).is_ok_and(|code| code.contains(&line));
    files.values().any(has_it)
}

/// The lines that say something, as a set.
pub struct Lines(BTreeSet<String>);

impl Lines {
    pub fn of(files: &Files) -> Lines {
        Lines::new(rust_files(files).map(|(_, code)| code.as_slice()))
    }

    fn new<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> Lines {
        let lines = files.into_iter().flat_map(bare_lines);
        Lines(lines.filter(|line| line.len() > 3).collect())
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
