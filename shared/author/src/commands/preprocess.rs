//! `cargo course preprocess`: mdBook sends the book as JSON, and takes it back with our directives done.
//!
//! The mdbook-preprocessor crate would replace only `collect`. It brings regex, tracing and serde's
//! derive, which take longer to build than macroquad does (24 s of processor time against 21 s),
//! and its features would have `course` built twice.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::page_cache::PageCache;
use crate::{book, contents};
use course::names;
use course::repo::Repo;

/// Set this, and faults are only warnings, shown where they are in the page.
pub const DRAFT: &str = "COURSE_DRAFT";
/// Set by `proof`, whose book is only some of the pages.
pub const EXCERPT: &str = "COURSE_EXCERPT";

pub fn run(repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let mut input: Value = serde_json::from_str(&io::read_to_string(io::stdin())?)
        .context("this command is for mdBook to run; try `cargo course proof`")?;
    let mut book = input
        .get_mut(1)
        .map(Value::take)
        .context("mdBook sent no book")?;
    let mut chapters = Vec::new();
    collect(
        book.get_mut("items")
            .context("this book needs mdBook 0.5")?,
        &mut chapters,
    );

    let pages: Vec<_> = chapters
        .iter()
        .map(|(path, text)| (path.clone(), text.as_str().unwrap_or("").to_owned()))
        .collect();
    let mut faults = Vec::new();
    let cache = PageCache::open(repo)?;
    let rendered = book::render_all(&pages, |path, text| cache.render(path, text));
    for ((_, content), (markdown, found)) in chapters.iter_mut().zip(rendered) {
        **content = markdown.into();
        faults.extend(found);
    }
    let is_set =
        |name| std::env::var_os(name).is_some_and(|value| !value.is_empty() && value != "0");
    if is_set(EXCERPT) {
        faults.clear();
    } else {
        faults.extend(contents::faults(repo, &pages));
    }
    for fault in &faults {
        let _ = writeln!(
            io::stderr(),
            "{}: {fault}",
            if is_set(DRAFT) { "warning" } else { "error" }
        );
    }
    if !faults.is_empty() && !is_set(DRAFT) {
        bail!(
            "the book has {}. To read it anyway, set {DRAFT}=1",
            names::count(faults.len(), "fault")
        );
    }
    Ok(out.write_all(book.to_string().as_bytes())?)
}

/// The path and the content of every chapter, however deep.
fn collect<'a>(items: &'a mut Value, chapters: &mut Vec<(String, &'a mut Value)>) {
    for item in items.as_array_mut().into_iter().flatten() {
        let Some(chapter) = item.get_mut("Chapter").and_then(Value::as_object_mut) else {
            continue;
        };
        let path = chapter
            .get("source_path")
            .and_then(Value::as_str)
            .map(|path| path.replace('\\', "/"));
        for (key, value) in chapter {
            match (key.as_str(), &path) {
                ("content", Some(path)) => chapters.push((path.clone(), value)),
                ("sub_items", _) => collect(value, chapters),
                _ => {}
            }
        }
    }
}
