//! `diff`, `temporary`, `check`, `rest` and `quote`.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use course::checkpoint::listing::{self, Listing};
use course::code::align::Mark;
use course::code::edit::{Edit, Line};
use course::code::{Source, select};
use course::step::{self, Step};

use super::Page;
use super::html::{self, escape};
use super::parse::{Directive, Node};

pub fn diff(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    if let Some(listing) = page.listing(directive) {
        return Ok(changes_of(step, listing?));
    }
    Ok(changes_of(
        step,
        &listing::diff(page.changes(step)?, directive)?,
    ))
}

pub fn temporary(page: &mut Page, directive: &Directive) -> Result<String> {
    let listing = page.listing(directive);
    let listing = listing.context("only a step's own chapter has temporary code")??;
    let is_fence = |node: &Node| match node {
        Node::Prose(line) => line.trim().is_empty(),
        node => matches!(node, Node::Code(_)),
    };
    ensure!(
        directive.children.iter().all(is_fence),
        "`temporary` holds only fences, and ends with `{{{{#end}}}}`"
    );
    Ok(changes_of(page.step(directive)?, listing))
}

fn changes_of(step: Step, listing: &Listing) -> String {
    let mut attributes = format!("data-diff=\"{}\"", step.name());
    if listing.checkpoint > 0 {
        attributes += &format!(" data-checkpoint=\"{}\"", listing.checkpoint);
    }
    let mut html = String::new();
    if step.game.is_some() && listing.edits.iter().any(|edit| edit.path == "Cargo.toml") {
        html += "<p><strong>Do not make this change.</strong> It shows our <code>Cargo.toml</code>. \
                 The one in your project is ready for every step.</p>\n";
    }
    html += &if listing.is_temporary {
        let tag = "<figcaption><span class=\"temporary\">Temporary</span> ";
        listings(&(attributes + " data-temporary"), &listing.edits).replace("<figcaption>", tag)
    } else {
        listings(&attributes, &listing.edits)
    };
    for path in listing.binaries.iter().map(|path| escape(path)) {
        // A reader of "On your own" may have no course folder, so its files are beside its pages.
        let remedy = match step.game {
            Some(_) => format!("Copy it from <code>{}</code>.", step.folder()),
            None => format!("<a href=\"{path}\" download>Download it</a>."),
        };
        html += &format!("<p data-binary=\"{path}\"><code>{path}</code> is not text. {remedy}</p>");
    }
    html
}

/// How a reader who is typing the step in checks their own copy.
pub fn check(_: &mut Page, _: &Directive) -> Result<String> {
    let text = "**[Building it yourself?](../start/how-to-read.md#three-ways-through)** Type \
                `cargo test` in your project to try every rule on your own code.\n";
    Ok(text.into())
}

pub fn listings(attributes: &str, edits: &[Edit]) -> String {
    let listing = |edit: &Edit| {
        let (file, line) = (escape(&edit.path), edit.line);
        let mut attributes = format!("{attributes} data-file=\"{file}\" data-line=\"{line}\"");
        if let Some(text) = &edit.whole_item {
            attributes += &format!(" data-whole=\"{}\"", escape(text));
        }
        html::listing(&attributes, &edit.path, &edit.label, &edit.runs)
    };
    edits.iter().map(listing).collect::<Vec<_>>().join("\n")
}

pub fn rest(page: &mut Page, directive: &Directive) -> Result<String> {
    const ONLY: &str = "`rest` ends a step's own chapter";
    let listing = page.listing(directive).context(ONLY)??;
    let chapter = page.chapter.as_ref().context(ONLY)?;
    // Search lists what it finds under the heading above it.
    let mut markdown = "## The whole program\n\n".to_owned();
    if !listing.edits.is_empty() {
        let summary = html::inline("How our `Cargo.toml` changes");
        let rest = changes_of(chapter.step, listing);
        markdown += &(html::details("class=\"fold\"", &summary, &rest) + "\n\n");
    }
    let mut files = String::new();
    for file in chapter
        .changes
        .files
        .values()
        .filter(|file| !file.is_deleted)
    {
        let whole = lines(&file.new, 0..file.new.lines.len());
        files += &format!(
            "<details><summary><code>{}</code></summary>{}</details>",
            escape(&file.path),
            html::listing("", &file.path, "", &[whole])
        );
    }
    Ok(markdown + &html::details("class=\"fold whole-files\"", "Each file, whole", &files))
}

pub fn quote(page: &mut Page, directive: &Directive) -> Result<String> {
    let (path, source) = quoted_file(page, directive)?;
    let pieces: Vec<_> = source.pieces.iter().collect();
    let names = select::names_in(&directive.words[1..]);
    let mut chosen: Vec<usize> = if names.is_empty() {
        (0..pieces.len()).collect()
    } else {
        Vec::new()
    };
    for name in &names {
        chosen.extend(select::find(&pieces, name)?);
    }
    chosen.sort_unstable();
    chosen.dedup();

    let mut runs = Vec::new();
    for neighbours in chosen.chunk_by(|a, b| a + 1 == *b) {
        let mut run = Vec::new();
        for piece in neighbours.iter().map(|&index| pieces[index]) {
            let start = piece.lines.start - if run.is_empty() { 0 } else { piece.gap };
            match piece.body.filter(|&body| {
                directive.option("bodies") == Some("no") && body + 1 < piece.lines.end
            }) {
                Some(body) => {
                    run.extend(lines(&source, start..body + 1));
                    run.last_mut().expect("has the signature").text += " … }";
                }
                None => run.extend(lines(&source, start..piece.lines.end)),
            }
        }
        runs.push(run);
    }
    let inside = chosen
        .first()
        .and_then(|&first| pieces[first].inside.as_ref());
    let inside = inside.filter(|block| {
        chosen
            .iter()
            .all(|&index| pieces[index].inside.as_ref() == Some(block))
    });
    Ok(html::listing(
        "",
        &path,
        &inside
            .map(|block| format!("in `{block}`"))
            .unwrap_or_default(),
        &runs,
    ))
}

/// A file of the directive's step, or else of the checkout.
fn quoted_file(page: &Page, directive: &Directive) -> Result<(String, Arc<Source>)> {
    let name = directive.first("a file")?;
    ensure!(
        !name.contains("..") && !name.starts_with('/'),
        "`{name}` should be a path within the course"
    );
    let in_step = page.step(directive).and_then(|step| {
        Ok(format!(
            "{}/{}",
            step.folder(),
            step::resolve_file(name, step.files(page.repo)?.keys())?
        ))
    });
    let is_from_top = name
        .split_once('/')
        .is_some_and(|(top, _)| page.repo.path(top).is_dir());
    let path = match in_step {
        Err(_) if page.repo.path(name).is_file() || is_from_top => name.to_owned(),
        in_step => in_step?,
    };
    let source = Source::parse(&path, &page.repo.read(&path)?)?;
    Ok((path, source))
}

fn lines(source: &Arc<Source>, numbers: std::ops::Range<usize>) -> Vec<Line> {
    numbers.map(|n| Line::new(Mark::Same, source, n)).collect()
}
