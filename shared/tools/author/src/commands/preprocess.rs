//! `cargo course preprocess`: the mdBook preprocessor protocol, which is JSON on stdin and stdout.
//!
//! The mdbook-preprocessor crate would replace only the three types here. It brings regex and
//! tracing, which are slow to build, and its features would have `course` built twice.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use engine::names;
use engine::repo::Repo;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::page_cache::PageCache;
use crate::{book, contents};

/// With this environment variable set, faults are only warnings, shown in the page.
pub const DRAFT: &str = "COURSE_DRAFT";
/// `proof` sets this environment variable, since its book is only some of the pages.
pub const EXCERPT: &str = "COURSE_EXCERPT";

/// mdBook sends `[context, book]`, and takes back the book.
#[derive(Deserialize, Serialize)]
struct Book {
    /// Versions before 0.5 have another name for this.
    items: Option<Vec<BookItem>>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

/// An entry of `SUMMARY.md`.
#[derive(Deserialize, Serialize)]
enum BookItem {
    Chapter(Chapter),
    Separator,
    PartTitle(String),
}

/// One page, and those that are listed under it.
#[derive(Deserialize, Serialize)]
struct Chapter {
    /// The path within `book/src`. A draft chapter has none.
    source_path: Option<String>,
    /// The page's Markdown.
    content: String,
    sub_items: Vec<BookItem>,
    #[serde(flatten)]
    other: Map<String, Value>,
}

pub fn run(repo: &Repo, out: &mut dyn Write) -> Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let (IgnoredAny, mut book): (_, Book) = serde_json::from_str(&input)
        .context("this command is for mdBook to run; try `cargo course proof`")?;
    let items = book.items.as_mut().context("this book needs mdBook 0.5")?;
    let mut chapters = Vec::new();
    collect(items, &mut chapters);

    let pages: Vec<_> = chapters
        .iter_mut()
        .map(|(path, content)| (path.clone(), std::mem::take(*content)))
        .collect();
    let mut faults = Vec::new();
    let cache = PageCache::open(repo)?;
    let rendered = book::render_all(&pages, |path, text| cache.render(path, text))?;
    for ((_, content), (markdown, found)) in chapters.into_iter().zip(rendered) {
        *content = markdown;
        faults.extend(found);
    }
    if is_set(EXCERPT) {
        faults.clear();
    } else {
        faults.extend(contents::faults(repo, &pages));
    }
    let level = if is_set(DRAFT) { "warning" } else { "error" };
    for fault in &faults {
        let _ = writeln!(io::stderr(), "{level}: {fault}");
    }
    ensure!(
        faults.is_empty() || is_set(DRAFT),
        "the book has {}. To read it anyway, set {DRAFT}=1",
        names::count(faults.len(), "fault")
    );
    Ok(out.write_all(&serde_json::to_vec(&book)?)?)
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// Gathers the path and the content of every chapter, however deep.
fn collect<'a>(items: &'a mut [BookItem], chapters: &mut Vec<(String, &'a mut String)>) {
    for item in items {
        if let BookItem::Chapter(chapter) = item {
            if let Some(path) = &chapter.source_path {
                chapters.push((path.replace('\\', "/"), &mut chapter.content));
            }
            collect(&mut chapter.sub_items, chapters);
        }
    }
}
