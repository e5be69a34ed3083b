//! The `diff`, `temporary`, `check`, `rest` and `quote` directives, which show code.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use engine::checkpoint::listing::{self, Listing};
use engine::code::align::Mark;
use engine::code::edit::{Edit, Line};
use engine::code::{Source, select};
use engine::step::{self, Step};
use engine::subject::Subject;

use super::Page;
use super::html::{self, escape};
use super::parse::{Directive, Node};

/// Renders `{{#diff FILE ITEM}}`.
pub fn diff(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    if let Some(listing) = page.listing(directive) {
        let listing = listing?;
        return Ok(listing_html(step, listing) + &advice_on_own_code(page, step, listing)?);
    }
    let listing = listing::diff(page.changes(step)?, directive)?;
    Ok(listing_html(step, &listing))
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
    let step = page.step(directive)?;
    Ok(listing_html(step, listing) + &advice_on_own_code(page, step, listing)?)
}

/// A listing's context lines are ours, and the reader may have written that function differently.
fn advice_on_own_code(page: &Page, step: Step, listing: &Listing) -> Result<String> {
    let Some(chapter) = &page.chapter else {
        return Ok(String::new());
    };
    let mut html = String::new();
    for edit in &listing.edits {
        let Some(name) = &edit.item else { continue };
        if !chapter.may_be_readers_own(page.repo, listing, edit)? {
            continue;
        }
        let source = Source::parse(&edit.path, &edit.after())?;
        let Some(piece) = source.pieces.iter().find(|piece| piece.name == *name) else {
            continue;
        };
        let whole = html::listing(
            "",
            &edit.path,
            &format!("all of `{name}`"),
            &[lines(&source, piece.lines.clone())],
        );
        let summary = html::inline(&format!("Did you write `{name}` your own way?"));
        let text = "Then make the same change in your version. Or replace your version with ours, \
                    which now looks like this:";
        let attributes = format!("class=\"fold own-way\" data-step=\"{}\"", step.name());
        html += &format!(
            "\n\n{}",
            html::details(&attributes, &summary, &format!("{text}\n\n{whole}"))
        );
    }
    Ok(html)
}

pub fn listing_attributes(step: Step, listing: &Listing) -> String {
    let mut attributes = format!("data-diff=\"{}\"", step.name());
    if listing.checkpoint > 0 {
        attributes += &format!(" data-checkpoint=\"{}\"", listing.checkpoint);
    }
    attributes
}

fn listing_html(step: Step, listing: &Listing) -> String {
    let attributes = listing_attributes(step, listing);
    let mut html = String::new();
    if step.game.is_some() && listing.edits.iter().any(|edit| edit.path == "Cargo.toml") {
        html += "<p><strong>Do not make this change.</strong> It shows our \
                 <code>Cargo.toml</code>. The one in your project is ready for every step.</p>\n";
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
    let text = "**[Building it yourself?](../start/how-to-read.md#three-ways-through)** \
                <span data-workbench=\"Press Run\">Type `cargo test` in your project</span> \
                to try every rule on your own code.\n";
    Ok(text.into())
}

pub fn listings(attributes: &str, edits: &[Edit]) -> String {
    let listing = |edit: &Edit| {
        let file = escape(&edit.path);
        let line = edit.line;
        let mut attributes = format!("{attributes} data-file=\"{file}\" data-line=\"{line}\"");
        attributes += &format!(" data-edit=\"{}\"", edit.id());
        if edit.is_whole {
            attributes += &format!(" data-whole=\"{}\"", escape(&edit.pasted));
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
    if chapter.step.game.is_some() {
        let name = Subject::from(chapter.step).id();
        markdown = format!("{}\n\n{markdown}", html::done_box(&name));
    }
    if !listing.edits.is_empty() {
        let summary = html::inline("How our `Cargo.toml` changes");
        let rest = listing_html(chapter.step, listing);
        markdown += &(html::details("class=\"fold\"", &summary, &rest) + "\n\n");
    }
    let mut files = String::new();
    let changed = chapter.changes.files.values();
    for file in changed.filter(|file| !file.is_deleted) {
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
    let mut chosen = Vec::new();
    if names.is_empty() {
        chosen.extend(0..pieces.len());
    }
    for name in &names {
        chosen.extend(select::find(&pieces, name)?);
    }
    chosen.sort_unstable();
    chosen.dedup();

    let hides_bodies = directive.option("bodies") == Some("no");
    let mut runs = Vec::new();
    for neighbours in chosen.chunk_by(|a, b| a + 1 == *b) {
        let mut run = Vec::new();
        for piece in neighbours.iter().map(|&index| pieces[index]) {
            let start = piece.lines.start - if run.is_empty() { 0 } else { piece.gap };
            match piece.body {
                Some(body) if hides_bodies && body + 1 < piece.lines.end => {
                    run.extend(lines(&source, start..body + 1));
                    run.last_mut().expect("has the signature").text += " … }";
                }
                _ => run.extend(lines(&source, start..piece.lines.end)),
            }
        }
        runs.push(run);
    }
    // If all the pieces are in one block, such as an `impl`, the label names it.
    let mut blocks = chosen.iter().map(|&index| pieces[index].inside.as_ref());
    let label = match blocks.next().flatten() {
        Some(block) if blocks.all(|other| other == Some(block)) => format!("in `{block}`"),
        _ => String::new(),
    };
    Ok(html::listing("", &path, &label, &runs))
}

/// A file of the directive's step, or else of the checkout.
fn quoted_file(page: &Page, directive: &Directive) -> Result<(String, Arc<Source>)> {
    let name = directive.first("a file")?;
    ensure!(
        !name.contains("..") && !name.starts_with('/'),
        "`{name}` should be a path within the course"
    );
    let in_step = page.step(directive).and_then(|step| {
        let file = step::resolve_file(name, step.files(page.repo)?.keys())?;
        Ok(format!("{}/{file}", step.folder()))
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
