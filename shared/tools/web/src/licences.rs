//! `licences.txt`: the notices of every library that is linked into a game.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use checker::check::read_text;
use engine::cargo::{Metadata, Package};
use engine::repo::Repo;

pub const FILE: &str = "licences.txt";
const INTRODUCTION: &str = "\
These notices are for the libraries in this game, and not for its author's own work.
Where a library offers a choice of licences that includes the MIT licence, that one is used.

Two parts are not listed below:
- Rust's standard library, copyright The Rust Project Contributors, under the MIT licence.
- The Noto Sans font, copyright 2012 Google Inc., under the Apache License 2.0.";
const RULE: &str = "========================================";
/// A file whose name starts with one of these holds a licence or a notice.
const NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "UNLICENSE", "NOTICE"];
const OUR_PREFIX: &str = "grid_games_";

/// For the programs of these names.
pub fn text(repo: &Repo, metadata: &Metadata, programs: &[String]) -> Result<String> {
    let our_licence = repo.read("LICENSE-MIT")?;
    // Each notice, after the libraries that have it.
    let mut sections: Vec<(Vec<String>, String)> = Vec::new();
    for package in metadata.linked_into(programs) {
        let notice = if package.name.starts_with(OUR_PREFIX) {
            our_licence.clone()
        } else if package.source.is_none() && licence_files(package).is_empty() {
            // It is the author's own.
            continue;
        } else {
            notice(package, &our_licence)?
        };
        let licence = package.license.as_deref().unwrap_or("see below");
        let line = format!("{} {} ({licence})", package.name, package.version);
        match sections.iter_mut().find(|section| section.1 == notice) {
            Some((lines, _)) => lines.push(line),
            None => sections.push((vec![line], notice)),
        }
    }
    sections.push((vec!["Noto Sans".into()], repo.read("LICENSE-APACHE")?));

    let mut text = format!("{INTRODUCTION}\n");
    for (lines, notice) in sections {
        text += &format!("\n{RULE}\n{}\n{RULE}\n\n", lines.join("\n"));
        text += &format!("{}\n", notice.trim_end());
    }
    Ok(text)
}

fn notice(package: &Package, our_licence: &str) -> Result<String> {
    let licence = package.license.as_deref().unwrap_or("no stated licence");
    let offers_mit = !licence.contains("AND") && licence.split([' ', '/']).any(|it| it == "MIT");
    let mut files = licence_files(package);
    let is_mit = |(name, _): &(String, PathBuf)| name.contains("MIT");
    if offers_mit && files.iter().any(is_mit) {
        files.retain(|file| is_mit(file) || file.0.starts_with("NOTICE"));
    }
    if !files.is_empty() {
        let texts: Result<Vec<String>, _> = files.iter().map(|file| read_text(&file.1)).collect();
        return Ok(texts?.join("\n"));
    }
    // Some crates are published with only the name of their licence.
    let authors = match package.authors.join(", ") {
        names if names.is_empty() => format!("the authors of {}", package.name),
        names => names,
    };
    let terms = match our_licence.find("Permission is") {
        Some(start) if offers_mit => our_licence[start..].to_owned(),
        _ => format!("The crate has no copy of its licence ({licence})."),
    };
    Ok(format!("Copyright (c) {authors}\n\n{terms}"))
}

/// Each file's name in capitals, and its path.
fn licence_files(package: &Package) -> Vec<(String, PathBuf)> {
    let named = package.license_file.as_ref();
    let named = named.map(|file| package.dir().join(file));
    let entries = fs::read_dir(package.dir()).into_iter().flatten().flatten();
    let mut files = Vec::new();
    for path in entries.map(|entry| entry.path()).chain(named.clone()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.to_uppercase();
        let is_licence = NAMES.iter().any(|start| name.starts_with(start));
        if path.is_file() && (is_licence || named.as_ref() == Some(&path)) {
            files.push((name, path));
        }
    }
    files.sort();
    files.dedup();
    files
}
