//! The code that learners read and copy follows two rules. Every struct and enum implements
//! `Debug`, so that `dbg!` works on it, and no file has more than `MAX_LINES` lines.

use std::fs;
use std::path::{Path, PathBuf};

const MAX_LINES: usize = 260;
const FOLDERS: [&str; 3] = ["steps", "book/on-your-own", "book/starter"];

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("target") {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn words(code: &str) -> Vec<&str> {
    let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).collect()
}

/// The name of the struct or enum that this line declares.
fn declared_type(line: &str) -> Option<&str> {
    let is_visibility = |word: &&str| matches!(*word, "pub" | "crate" | "super");
    let mut words = words(line).into_iter().skip_while(is_visibility);
    match words.next()? {
        "struct" | "enum" => words.next(),
        _ => None,
    }
}

/// The structs and enums that neither derive `Debug` nor implement it in the same file.
fn types_without_debug(code: &str) -> Vec<&str> {
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let lines: Vec<&str> = lines.map(str::trim).collect();
    let implements_debug = |name| {
        let mut impls = lines.iter().filter(|line| line.starts_with("impl"));
        impls.any(|line| {
            words(line)
                .windows(3)
                .any(|it| it == ["Debug", "for", name])
        })
    };
    let mut missing = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(name) = declared_type(line) else {
            continue;
        };
        // A type's attributes come after the end of the item before it.
        let above = lines[..index].iter().rev();
        let mut attributes = above.take_while(|line| !line.ends_with([';', '{', '}']));
        if !attributes.any(|line| words(line).contains(&"Debug")) && !implements_debug(name) {
            missing.push(name);
        }
    }
    missing
}

/// Fails with every problem that `check` finds in any file's code.
fn assert_no_problems(check: impl Fn(&str) -> Vec<String>) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut problems = Vec::new();
    for folder in FOLDERS {
        let files = rust_files(&root.join(folder));
        assert!(!files.is_empty(), "there is no Rust file in {folder}");
        for file in files {
            let name = file.strip_prefix(root).unwrap().display();
            for problem in check(&fs::read_to_string(&file).unwrap()) {
                problems.push(format!("{name}: {problem}"));
            }
        }
    }
    assert!(problems.is_empty(), "\n{}", problems.join("\n"));
}

#[test]
fn every_struct_and_enum_implements_debug() {
    assert_no_problems(|code| {
        let names = types_without_debug(code).into_iter();
        names.map(|name| format!("{name} lacks Debug")).collect()
    });
}

#[test]
fn no_file_is_too_long() {
    assert_no_problems(|code| match code.lines().count() {
        0..=MAX_LINES => Vec::new(),
        lines => vec![format!("{lines} lines, and the maximum is {MAX_LINES}")],
    });
}

#[test]
fn a_type_without_debug_is_found_however_it_is_written() {
    let code = "
        #[derive(Debug)]
        struct Before;
        pub struct Plain {}
        /// Debug is only in the comment.
        #[derive(Clone)]
        pub(crate) enum Commented {}
        fn f() {
            struct Inner<T>(T);
        }
        impl fmt::Debug for PlainToo {}";
    assert_eq!(types_without_debug(code), ["Plain", "Commented", "Inner"]);
}

#[test]
fn debug_can_be_derived_or_written_by_hand() {
    let code = "
        #[derive(
            Clone, Debug,
        )]
        #[repr(u8)]
        pub enum Derived {}
        struct ByHand<'a>(&'a str);
        impl fmt::Debug for ByHand<'_> {}
        // struct InAComment;";
    assert_eq!(types_without_debug(code), Vec::<&str>::new());
}
