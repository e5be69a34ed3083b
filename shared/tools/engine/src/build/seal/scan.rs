//! Reads the work's code for attempts to reach outside it, so that the teacher can be told where
//! they are. The seal does not depend on what is found here.

use std::path::{Component, Path};
use std::{fs, thread};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::folder;

const MAX_SENTENCES: usize = 10;
/// A larger file is data, and its tokens would fill the memory.
const MAX_FILE_LENGTH: usize = 1 << 20;
const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];
/// The modules of `std` that lead outside. One that has harmless uses, such as `process::exit`,
/// counts only if the work also has one of the names beside it.
const MODULES: [(&str, &str); 6] = [
    ("fs", ""),
    ("net", ""),
    ("os", ""),
    ("process", "Command"),
    (
        "env",
        "var var_os vars vars_os current_dir current_exe home_dir set_current_dir temp_dir",
    ),
    (
        "path",
        "canonicalize exists is_dir is_file is_symlink metadata read_dir read_link \
         symlink_metadata try_exists",
    ),
];

/// A word, a literal, a bracket or one character of punctuation.
struct Token {
    text: String,
    line: usize,
}

struct Source {
    path: String,
    tokens: Vec<Token>,
}

/// Each `include!` or `#[path]` in a folder's code that plainly names a file outside the folder.
pub fn outside_files(dir: &Path) -> Vec<String> {
    let mut paths = folder::files_under(dir);
    paths.retain(|path| path.ends_with(".rs") && !path.starts_with("src/bin/"));
    let mut found = Vec::new();
    for source in read(dir, &paths) {
        for (at, token) in source.tokens.iter().enumerate() {
            let (what, literal) = match source.texts(at) {
                [name, "!", _, literal, _] if INCLUDES.contains(&name) => {
                    (format!("{name}!"), literal)
                }
                ["#", "[", "path", "=", literal] => ("#[path]".to_owned(), literal),
                _ => continue,
            };
            let Ok(literal) = syn::parse_str::<syn::LitStr>(literal) else {
                continue;
            };
            let file = Path::new(&source.path)
                .with_file_name("")
                .join(literal.value());
            if !is_inside(&file, dir) {
                found.push(source.uses(token, &format!("{what} on a file outside the work")));
            }
        }
    }
    tidy(found)
}

/// Whether a path, from `dir` or from the root, never leaves `dir`. That folder holds no links.
pub fn is_inside(path: &Path, dir: &Path) -> bool {
    let mut parts = path.strip_prefix(dir).unwrap_or(path).components();
    let depth = parts.try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_some()
}

/// Each use of files, the network, other programs or the environment, in these files of a folder.
pub fn attempts(dir: &Path, paths: &[String]) -> Vec<String> {
    find_attempts(&read(dir, paths))
}

fn find_attempts(sources: &[Source]) -> Vec<String> {
    let words = || sources.iter().flat_map(|source| &source.tokens);
    let has_word = |name: &str| words().any(|token| token.text == name);
    let modules = MODULES.iter();
    let modules = modules.filter(|(_, names)| names.is_empty() || names.split(' ').any(has_word));
    let modules: Vec<&str> = modules.map(|(module, _)| *module).collect();
    let taken: Vec<_> = sources.iter().map(Source::taken_from_std).collect();
    let is_disguised = taken.iter().any(Option::is_none);

    let mut found = Vec::new();
    for (source, taken) in sources.iter().zip(taken) {
        let taken = taken.unwrap_or_default();
        for (at, token) in source.tokens.iter().enumerate() {
            match source.texts(at) {
                [name @ ("env" | "option_env"), "!", _, key] if !key.starts_with("\"CARGO_") => {
                    found.push(source.uses(token, &format!("{name}!")));
                }
                [_, "!", ..] => {}
                [name, ..] if modules.contains(&name) && (is_disguised || taken.contains(&at)) => {
                    found.push(source.uses(token, &format!("std::{name}")));
                }
                _ => {}
            }
        }
    }
    tidy(found)
}

impl Source {
    fn parse(path: &str, code: &str) -> Source {
        let mut tokens = Vec::new();
        let stream: TokenStream = code.parse().unwrap_or_default();
        // Brackets may be nested too deeply for recursion.
        let mut groups = vec![stream.into_iter()];
        while let Some(group) = groups.last_mut() {
            let tree = group.next();
            let line = tree.as_ref().map_or(0, |tree| tree.span().start().line);
            let text = match tree {
                Some(TokenTree::Group(group)) => {
                    groups.push(group.stream().into_iter());
                    let is_square = group.delimiter() == Delimiter::Bracket;
                    if is_square { "[" } else { "{" }.to_owned()
                }
                Some(TokenTree::Ident(name)) => name.to_string().replace("r#", ""),
                Some(other) => other.to_string(),
                None => {
                    groups.pop();
                    "}".to_owned()
                }
            };
            tokens.push(Token { text, line });
        }
        let path = path.to_owned();
        Source { path, tokens }
    }

    /// The tokens from this one on. Any closing bracket is `}`, and a round opening one is `{`.
    fn texts<const N: usize>(&self, at: usize) -> [&str; N] {
        std::array::from_fn(|index| self.tokens.get(at + index).map_or("", |it| &it.text))
    }

    /// The indices of the names that follow `std::`. It is `None` if a rename, a `*` or a macro
    /// means that any name could be one of them.
    fn taken_from_std(&self) -> Option<Vec<usize>> {
        let mut taken = Vec::new();
        for at in (0..self.tokens.len()).filter(|&at| self.tokens[at].text == "std") {
            if self.texts(at + 1) != [":", ":"] {
                return None;
            }
            let mut depth = 0;
            for at in at + 3..self.tokens.len() {
                let [before, text] = self.texts(at - 1);
                if depth == 0 || (depth == 1 && ["{", ","].contains(&before)) {
                    if ["*", "$", "self"].contains(&text) || (depth == 1 && text == "{") {
                        return None;
                    }
                    taken.push(at);
                }
                match text {
                    "{" | "[" => depth += 1,
                    "}" => depth -= 1,
                    _ => {}
                }
                if depth <= 0 {
                    break;
                }
            }
        }
        Some(taken)
    }

    fn uses(&self, token: &Token, what: &str) -> String {
        format!("{}:{} uses {what}", self.path, token.line)
    }
}

fn read(dir: &Path, paths: &[String]) -> Vec<Source> {
    let read_one = |path: &String| {
        let code = fs::read_to_string(dir.join(path)).ok()?;
        let name = Path::new(path).strip_prefix(dir).unwrap_or(Path::new(path));
        let name = name.to_string_lossy().replace('\\', "/");
        (code.len() <= MAX_FILE_LENGTH).then(|| Source::parse(&name, &code))
    };
    // proc-macro2 keeps all the text that a thread has parsed, until that thread ends.
    let read_all = || paths.iter().filter_map(read_one).collect();
    thread::scope(|scope| scope.spawn(read_all).join().expect("parsing never panics"))
}

fn tidy(mut sentences: Vec<String>) -> Vec<String> {
    sentences.dedup();
    sentences.truncate(MAX_SENTENCES);
    sentences
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(code: &str) -> String {
        find_attempts(&[Source::parse("a.rs", code)]).join(", ")
    }

    #[test]
    fn an_attempt_is_found_however_it_is_spelt() {
        for (code, what) in [
            ("\nstd::fs::read(p)", "std::fs"),
            ("use std::{fmt::{self, Debug},\nfs::File};", "std::fs"),
            ("use std as s;\ns::net::UdpSocket", "std::net"),
            ("use std::*;\nr#fs::read(p)", "std::fs"),
            (
                "macro_rules! m { ($m:ident) => { std::$m } }\nm!(fs)",
                "std::fs",
            ),
            (
                "\nuse std::process as p; p::Command::new(c)",
                "std::process",
            ),
            ("\nstd::path::Path::new(p).exists()", "std::path"),
            ("\nstd::env::var(name)", "std::env"),
            ("\noption_env!(\"HOME\")", "option_env!"),
        ] {
            assert_eq!(found(code), format!("a.rs:2 uses {what}"), "{code}");
        }
    }

    #[test]
    fn a_path_is_inside_only_if_it_never_climbs_out() {
        let dir = std::env::temp_dir().join("work");
        let is_inside = |path: &Path| is_inside(path, &dir);
        for path in ["src/game.rs", "src/../assets/a.png", "./src/a/../b.rs"] {
            assert!(is_inside(Path::new(path)) && is_inside(&dir.join(path)));
        }
        for path in ["..", "src/../../other/game.rs", "../work/src/a.rs", "/a"] {
            assert!(!is_inside(Path::new(path)) && !is_inside(&dir.join(path)));
        }
    }

    #[test]
    fn harmless_code_is_not_reported() {
        for code in [
            "// std::fs\nlet text = \"std::fs\";",
            "std::process::exit(1); std::env::args()",
            "use std::{fmt, mem}; mod net; let fs = net::score();",
            "env!(\"CARGO_PKG_NAME\")",
            "let path = walk(); path.exists()",
        ] {
            assert_eq!(found(code), "", "{code}");
        }
    }
}
