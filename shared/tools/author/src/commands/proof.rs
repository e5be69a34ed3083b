//! `cargo course proof`: reports the faults in pages of the book.

use std::io::Write;

use anyhow::{Result, ensure};

use super::preprocess::EXCERPT;
use super::{build_book, indented, report};
use crate::book;
use engine::folder;
use engine::names;
use engine::repo::Repo;

#[derive(clap::Args)]
pub struct Args {
    /// Only the pages with this in their path, such as a game or a step
    filter: Option<String>,
    /// Also build a book of just those pages, with any errors shown in place
    #[arg(long)]
    html: bool,
}

pub fn run(args: &Args, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    // A step's name stands for its chapter.
    let filter = args.filter.as_ref().map(|filter| {
        filter
            .trim_start_matches("book/src/")
            .replace("_step", "/step")
    });
    let mut all = repo.names("book/src", "md");
    all.retain(|name| name != "SUMMARY");
    let all = all.into_iter().map(|name| name + ".md").collect();
    let paths = names::filter("page", filter.as_deref(), all, String::clone)?;
    let mut pages = Vec::new();
    for path in &paths {
        pages.push((path.clone(), repo.read(&format!("book/src/{path}"))?));
    }
    let mut faults = 0;
    let rendered = book::render_all(&pages, |path, text| book::render(repo, path, text))?;
    for (path, page) in paths.iter().zip(rendered) {
        let status = if page.faults.is_empty() {
            "ok"
        } else {
            "FAILED"
        };
        let words = names::count(page.words, "word");
        report(out, format!("{status:<7} {path} ({words})"));
        for fault in &page.faults {
            report(out, indented(&fault.to_string()));
        }
        faults += page.faults.len();
    }
    if args.html {
        build_excerpt(repo, &paths, out)?;
    }
    ensure!(faults == 0, "{}", names::count(faults, "fault"));
    Ok(())
}

/// Builds the pages under a contents list of their own, so that no other page need exist.
fn build_excerpt(repo: &Repo, paths: &[String], out: &mut dyn Write) -> Result<()> {
    let scratch = repo.scratch("proof")?;
    let source = scratch.dir.join("src");
    let built = scratch.dir.join("html");
    folder::mirror(&repo.path("book/src"), &source)?;
    let summary: String = paths
        .iter()
        .map(|path| format!("- [{path}](<{path}>)\n"))
        .collect();
    // mdBook copies the first page to the top folder, where a chapter's links would be wrong.
    folder::write(&source.join("proof.md"), format!("# Proof\n\n{summary}"))?;
    folder::write(
        &source.join("SUMMARY.md"),
        format!("[Proof](proof.md)\n\n{summary}"),
    )?;
    let env = [
        ("MDBOOK_BOOK__SRC", source.as_os_str()),
        (EXCERPT, "1".as_ref()),
    ];
    build_book(repo, &built, &env)?;
    let first = built.join(&paths[0]).with_extension("html");
    report(out, format!("Open {}", first.display()));
    Ok(())
}
