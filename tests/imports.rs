//! No step and no shared crate has sibling modules that import each other, however long the way
//! round. A parent and its own children do not count, and nor does what a parent re-exports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each module's code, by its path from the crate's root, such as `["window", "paint"]`.
type Modules = BTreeMap<Vec<String>, String>;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path())
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        if !matches!(name, "mod" | "lib" | "main") {
            module.push(name.to_string());
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|it| it == "rs") {
            *modules.entry(module).or_default() += &fs::read_to_string(&path).unwrap();
        }
    }
}

/// Every path in the code, outside comments and unit tests. `a::{b, c}` gives `a::b` and `a::c`.
fn paths(code: &str) -> Vec<String> {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let mut paths = Vec::new();
    let mut word = String::new();
    let mut prefixes: Vec<String> = Vec::new();
    for letter in lines.flat_map(|line| line.chars().chain(['\n'])) {
        if letter.is_alphanumeric() || letter == '_' || letter == ':' {
            word.push(letter);
            continue;
        }
        let path = prefixes.concat() + &std::mem::take(&mut word);
        if letter == '{' && path.ends_with("::") {
            prefixes.push(path[prefixes.concat().len()..].to_string());
            continue;
        }
        if letter == '}' {
            prefixes.pop();
        }
        paths.push(path);
    }
    paths
}

/// Where a path that begins with `crate` or `super` leads, from the crate's root.
fn resolve(path: &str, from: &[String]) -> Vec<String> {
    let mut target = from.to_vec();
    for part in path.split("::") {
        match part {
            "crate" => target.clear(),
            "super" => {
                target.pop();
            }
            name => target.push(name.to_string()),
        }
    }
    target
}

/// The imports that are part of a circle, as `a -> b`.
fn circles(modules: &Modules) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for (module, code) in modules {
        for path in paths(code) {
            let target = resolve(&path, module);
            // Where the two paths part, they name siblings.
            if let Some(depth) = module.iter().zip(&target).position(|(a, b)| a != b) {
                imports.insert((module[..=depth].join("::"), target[..=depth].join("::")));
            }
        }
    }
    let leads_to = |start: &String, end: &String| {
        let mut found = BTreeSet::new();
        let mut to_visit = vec![start];
        while let Some(module) = to_visit.pop() {
            for (from, to) in &imports {
                if from == module && found.insert(to) {
                    to_visit.push(to);
                }
            }
        }
        found.contains(end)
    };
    let in_circles = imports.iter().filter(|(from, to)| leads_to(to, from));
    in_circles
        .map(|(from, to)| format!("{from} -> {to}"))
        .collect()
}

#[test]
fn no_crate_has_an_import_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut faults = Vec::new();
    for folder in ["steps", "shared", "shared/tools", "shared/templates"] {
        let sources = entries(&root.join(folder)).map(|package| package.join("src"));
        let sources: Vec<_> = sources.filter(|source| source.is_dir()).collect();
        assert!(!sources.is_empty(), "there is no crate in {folder}");
        for source in sources {
            let mut modules = Modules::new();
            read_modules(&source, &[], &mut modules);
            for import in circles(&modules) {
                faults.push(format!("{}: {import}", source.display()));
            }
        }
    }
    assert!(faults.is_empty(), "import circles:\n{}", faults.join("\n"));
}

fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
    let modules = files
        .iter()
        .map(|(name, code)| (resolve(name, &[]), code.to_string()));
    circles(&modules.collect())
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let found = circles_in(&[
        ("a::inner", "use crate::{\n    d::{X, Y},\n    b::B,\n};"),
        ("b", "fn f() { super::c::g() }"),
        ("c", "use crate::a::*;"),
        ("d", ""),
    ]);
    assert_eq!(found, ["a -> b", "b -> c", "c -> a"]);
}

#[test]
fn parents_children_and_comments_make_no_circle() {
    let found = circles_in(&[
        ("a", "use crate::a::inner::I; // See crate::b::B."),
        ("a::inner", "use super::A;"),
        ("b", "use crate::a::A;"),
    ]);
    assert!(found.is_empty(), "{found:?}");
}
