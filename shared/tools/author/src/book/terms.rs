//! The index of Rust: the `explains` and `terms` directives. `theme/search.js` reads the index.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use engine::exercise;
use engine::hash::fnv1a;

use super::html::{self, escape};
use super::parse::{self, Directive, Node};
use super::{Page, exercises};

/// A term's row links to this many explanations, and to this many exercises.
const MAX_LINKS: usize = 3;

/// A note, or a section that has an `explains`.
#[derive(Clone)]
struct Explanation {
    is_note: bool,
    link: String,
    exercises: Vec<String>,
}

/// The `id` by which the index links to a note or an `explains`.
pub fn anchor(directive: &Directive) -> String {
    let hash = fnv1a(directive.text(0).bytes());
    format!("{}-{:06x}", directive.kind.name, hash >> 40)
}

pub fn explains(_: &mut Page, directive: &Directive) -> Result<String> {
    directive.first("a term")?;
    let id = anchor(directive);
    Ok(format!("<div class=\"explains\" id=\"{id}\"></div>"))
}

/// A table of every term, from the pages that the contents list.
pub fn terms(page: &mut Page, _: &Directive) -> Result<String> {
    let mut terms: BTreeMap<String, Vec<Explanation>> = BTreeMap::new();
    for line in page.repo.read("book/src/SUMMARY.md")?.lines() {
        if let Some((_, path)) = line.trim_end().trim_end_matches(')').rsplit_once("](") {
            add_page(page, path, &mut terms)?;
        }
    }
    let mut terms = Vec::from_iter(terms);
    terms.sort_by_cached_key(|(term, _)| {
        let word = term.trim_start_matches(|letter: char| !letter.is_alphabetic());
        word.trim_end_matches('`').to_lowercase()
    });

    let files = page.repo.names(exercise::FOLDER, "rs");
    let mut rows = String::new();
    for (term, mut explanations) in terms {
        // A page about Rust itself needs no knowledge of a game, so it comes before any note.
        explanations.sort_by_key(|it| it.is_note);
        let mut practice = Vec::new();
        for name in explanations.iter().flat_map(|it| &it.exercises) {
            let address = page.link(&exercises::address(page, &files, name)?);
            let link = format!("<a href=\"{address}\"><code>{name}</code></a>");
            if !practice.contains(&link) && practice.len() < MAX_LINKS {
                practice.push(link);
            }
        }
        let links = explanations.into_iter().take(MAX_LINKS).map(|it| it.link);
        rows += &format!(
            "<tr><th scope=\"row\">{}</th><td>{}</td><td>{}</td></tr>",
            html::inline(&term),
            links.collect::<String>(),
            practice.concat()
        );
    }
    Ok(format!(
        "<table class=\"terms\"><thead><tr><th>term</th><th>explained in</th><th>exercises</th>\
         </tr></thead><tbody>{rows}</tbody></table>"
    ))
}

fn add_page(page: &Page, path: &str, terms: &mut BTreeMap<String, Vec<Explanation>>) -> Result<()> {
    let text = page.repo.read(&format!("book/src/{path}"))?;
    let title = text.lines().next().unwrap_or_default();
    let title = title.trim_start_matches("# ");
    let mut heading = "";
    let nodes = parse::parse(&text);
    for (index, node) in nodes.iter().enumerate() {
        let directive = match node {
            Node::Directive(directive) => directive,
            Node::Prose(line) if line.starts_with("##") => {
                heading = line.trim_start_matches('#').trim();
                continue;
            }
            _ => continue,
        };
        let words = directive.text(0);
        let (names, label) = match directive.kind.name {
            "note" => (code_in(&words), format!("{title} » {words}")),
            "explains" => {
                let names: Vec<String> = words.split(", ").map(String::from).collect();
                let section = format!("{title} {heading} {}", section(&nodes[index..]));
                for name in &names {
                    ensure!(
                        section.contains(name.trim_matches('`')),
                        "book/src/{path}:{} explains {name}, which its section does not mention",
                        directive.line
                    );
                }
                let label = format!("{title} » {heading}");
                (names, label.trim_end_matches(" » ").to_owned())
            }
            _ => continue,
        };
        let address = format!("{}#{}", page.link(path), anchor(directive));
        let explanation = Explanation {
            is_note: directive.kind.name == "note",
            link: format!(
                "<a href=\"{}\">{}</a>",
                escape(&address),
                html::inline(&label)
            ),
            exercises: exercise::of_note(directive),
        };
        for name in names {
            terms.entry(name).or_default().push(explanation.clone());
        }
    }
    Ok(())
}

/// The code in a note's title. A title that asks a question is about the game's own names.
fn code_in(title: &str) -> Vec<String> {
    let spans = title.split('`').skip(1).step_by(2);
    let spans = spans.filter(|_| !title.ends_with('?'));
    spans.map(|code| format!("`{code}`")).collect()
}

/// The prose and code of these nodes, as far as the next heading.
fn section(nodes: &[Node]) -> String {
    let mut text = String::new();
    for node in nodes {
        match node {
            Node::Prose(line) if line.starts_with('#') => break,
            Node::Prose(part) | Node::Code(part) => text += &part.replace("\\|", "|"),
            _ => {}
        }
    }
    text
}
