//! `cargo course proof`

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, arg};

use super::preprocess::EXCERPT;
use super::report;
use crate::book;
use course::names;
use course::repo::{self, Repo};

pub fn command() -> clap::Command {
    clap::Command::new("proof")
        .about("Check pages of the book against the steps")
        .arg(arg!([FILTER] "Only the pages with this in their path, such as a game or a step"))
        .arg(arg!(--html "Also build a book of just those pages, with any faults shown in place"))
}

pub fn run(args: &ArgMatches, repo: &Repo, out: &mut dyn Write) -> Result<()> {
    // A step's name stands for its chapter.
    let filter = super::filter_in(args).map(|filter| {
        filter
            .trim_start_matches("book/src/")
            .replace("_step", "/step")
    });
    let all = repo
        .names("book/src", "md")
        .into_iter()
        .filter(|name| name != "SUMMARY");
    let paths = names::filter(
        "page",
        filter.as_deref(),
        all.map(|name| name + ".md").collect(),
        String::clone,
    )?;
    let mut pages = Vec::new();
    for path in &paths {
        pages.push((path.clone(), repo.read(&format!("book/src/{path}"))?));
    }
    let mut faults = 0;
    for (path, page) in paths.iter().zip(book::render_all(&pages, |path, text| {
        book::render(repo, path, text)
    })) {
        let verdict = if page.faults.is_empty() {
            "ok"
        } else {
            "FAILED"
        };
        report(
            out,
            format!("{verdict:<7} {path} ({})", names::count(page.words, "word")),
        );
        page.faults
            .iter()
            .for_each(|fault| report(out, super::indented(&fault.to_string())));
        faults += page.faults.len();
    }
    if args.get_flag("html") {
        build_excerpt(repo, &paths, out)?;
    }
    ensure!(faults == 0, "{}", names::count(faults, "fault"));
    Ok(())
}

/// Builds the pages under a contents list of their own, so that no other page need exist.
fn build_excerpt(repo: &Repo, paths: &[String], out: &mut dyn Write) -> Result<()> {
    let scratch = repo.scratch("proof")?;
    let (source, built) = (scratch.dir.join("src"), scratch.dir.join("html"));
    repo::mirror(&repo.path("book/src"), &source)?;
    let summary: String = paths
        .iter()
        .map(|path| format!("- [{path}](<{path}>)\n"))
        .collect();
    // mdBook copies the first page to the top folder, where a chapter's links would be wrong.
    repo::write(&source.join("proof.md"), format!("# Proof\n\n{summary}"))?;
    repo::write(
        &source.join("SUMMARY.md"),
        format!("[Proof](proof.md)\n\n{summary}"),
    )?;
    let mut mdbook = Command::new("mdbook");
    mdbook
        .arg("build")
        .arg(repo.path("book"))
        .arg("--dest-dir")
        .arg(&built);
    mdbook
        .env("MDBOOK_BOOK__SRC", &source)
        .env("MDBOOK_LOG", "warn")
        .env(EXCERPT, "1");
    let status = mdbook
        .status()
        .context("cannot start mdbook; `cargo install mdbook` installs it")?;
    ensure!(status.success(), "mdbook failed");
    report(
        out,
        format!(
            "Open {}",
            built.join(&paths[0]).with_extension("html").display()
        ),
    );
    Ok(())
}
