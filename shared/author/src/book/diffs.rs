//! `diff`, `rest` and `quote`, and the check that a chapter shows every change.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::html::{self, escape};
use super::parse::Directive;
use super::{Fault, Page};
use course::code::align::Mark;
use course::code::edit::{Edit, Line};
use course::code::{Source, select};
use course::step::{self, BARE_WINDOW, Step};

pub fn diff(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    let file = page.changes(step)?.file(directive.first("a file")?)?;
    let edits = file.show(
        &select::names_in(&directive.words[1..]),
        directive.option("with"),
    )?;
    Ok(changes_of(step, &edits))
}

fn changes_of(step: Step, edits: &[Edit]) -> String {
    let mut html = listings(&format!("data-diff=\"{}\"", step.name()), edits);
    if step.game.is_some() && edits.iter().any(|edit| edit.path == "Cargo.toml") {
        html += "\n<p class=\"watch\">In a project from <code>cargo course start</code>, leave \
                 <code>Cargo.toml</code> alone: yours is ready for every step.</p>";
    }
    html
}

/// How a reader who is typing the step in checks their own copy.
pub fn check(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    let (before, after) = step.before_and_after(page.repo)?;
    let first = match before.get("src/scene.rs") == after.get("src/scene.rs") {
        true => "Type",
        false => "Make the change to `scene.rs` that is folded at the foot of this page, then type",
    };
    Ok(format!(
        "**[Building it yourself?](../start/how-to-read.md#two-ways-through)** {first} \
         `cargo test` in your project to try every rule on your own code.\n"
    ))
}

pub fn listings(attributes: &str, edits: &[Edit]) -> String {
    let listing = |edit: &Edit| {
        let whole = edit
            .whole_item
            .as_ref()
            .map(|text| format!(" data-whole=\"{}\"", escape(text)));
        html::listing(
            &format!("{attributes}{}", whole.unwrap_or_default()),
            &edit.path,
            &edit.label,
            &edit.runs,
        )
    };
    edits.iter().map(listing).collect::<Vec<_>>().join("\n")
}

pub fn rest(page: &mut Page, directive: &Directive) -> Result<String> {
    let step = page.step(directive)?;
    let changes = page.changes(step)?;
    let (mut names, mut rest) = (Vec::new(), String::new());
    for file in changes
        .files
        .values_mut()
        .filter(|file| file.may_be_folded() && !file.pending().is_empty())
    {
        names.push(format!("`{}`", step::short_path(&file.path)));
        rest += &changes_of(step, &file.show(&[], None)?);
    }
    for path in &changes.binaries {
        names.push(format!("`{path}`"));
        let path = escape(path);
        // A reader of "On your own" may have no course folder, so its files are beside its pages.
        let remedy = match step.game {
            Some(_) => format!("Copy it from <code>{}</code>.", step.folder()),
            None => format!("<a href=\"{path}\" download>Download it</a>."),
        };
        rest += &format!("<p data-binary=\"{path}\"><code>{path}</code> is not text. {remedy}</p>");
    }
    let mut markdown = String::new();
    if !names.is_empty() {
        let summary = html::inline(&format!("The rest of the changes: {}", names.join(", ")));
        markdown += &(html::details("class=\"fold\"", &summary, &rest) + "\n\n");
    }
    let mut files = String::new();
    for file in changes.files.values().filter(|file| !file.is_deleted) {
        let listing = html::listing(
            "",
            &file.path,
            "",
            &[lines(&file.new, 0..file.new.lines.len())],
        );
        files += &format!(
            "<details><summary><code>{}</code></summary>{listing}</details>",
            escape(&file.path)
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
                    run.last_mut().expect("has the signature").html += " … }";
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

fn lines(source: &Source, numbers: std::ops::Range<usize>) -> Vec<Line> {
    numbers
        .map(|n| Line {
            mark: Mark::Same,
            text: source.lines[n].clone(),
            html: source.html(n).to_owned(),
        })
        .collect()
}

/// A fault for each item that the step changes and its chapter has not shown.
pub(super) fn unshown(page: &mut Page, step: Step) -> Vec<Fault> {
    let chapter = format!("book/src/{}", page.path);
    let changes = match page.changes(step) {
        Ok(changes) => changes,
        Err(error) => {
            return vec![Fault {
                place: chapter,
                message: format!("{error:#}"),
            }];
        }
    };
    let before = step
        .previous()
        .map(Step::folder)
        .or(step.game.map(|_| BARE_WINDOW.into()));
    let mut faults = Vec::new();
    for file in changes.files.values() {
        for item in file.pending() {
            let (folder, verb) = match item.row.mark {
                Mark::Removed => (before.clone().unwrap_or("cargo new".into()), "removes"),
                _ => (step.folder(), "adds"),
            };
            let or_fold = if file.may_be_folded() {
                ", or end the chapter with {{#rest}}"
            } else {
                ""
            };
            faults.push(Fault {
                place: format!("{folder}/{}:{}", file.path, item.row.line + 1),
                message: format!(
                    "{} {verb} this line, and {chapter} does not show it. Add {}{or_fold}",
                    step.name(),
                    file.directive(&item.name),
                ),
            });
        }
    }
    faults
}
