//! The `challenges` directive: the table of all challenges, or the tasks of one game's.

use anyhow::{Result, ensure};
use engine::challenge::{Challenge, INDEX_PAGE};
use engine::game::Game;

use super::Page;
use super::html::{self, escape};
use super::parse::Directive;
use crate::shot;

pub fn challenges(page: &mut Page, _: &Directive) -> Result<String> {
    let mut all = Challenge::all(page.repo)?;
    if page.path == INDEX_PAGE {
        return tables(page, &all);
    }
    all.retain(|challenge| challenge.page() == page.path);
    ensure!(!all.is_empty(), "no challenge belongs on this page");
    all.iter().map(|it| section(page, it)).collect()
}

fn tables(page: &Page, all: &[Challenge]) -> Result<String> {
    let mut markdown = String::new();
    for group in all.chunk_by(|a, b| a.game == b.game) {
        let title = group[0].game.map_or("Whole games", Game::title);
        markdown += &format!("### {title}\n\n| challenge | time | Rust |\n| --- | --- | --- |\n");
        for challenge in group {
            let description = &challenge.description;
            markdown += &format!(
                "| [{}]({}#{}). {} | {} | {} |\n",
                description.title,
                page.link(&challenge.page()),
                challenge.name,
                description.summary,
                challenge.time(),
                description.rust
            );
        }
        markdown.push('\n');
    }
    Ok(markdown)
}

fn section(page: &Page, challenge: &Challenge) -> Result<String> {
    let name = &challenge.name;
    let description = &challenge.description;
    let remedy = format!("`cargo course challenges {name} --write` makes it");
    let picture = html::image(
        page,
        &shot::of_challenge(name),
        &description.summary,
        &remedy,
    )?;
    let command = html::code_block(&escape(&format!("cargo course start {name} ../{name}")));
    let mut parts = vec![
        format!("## {} {{#{name}}}", description.title),
        html::element("div", "picture", &picture),
        format!(
            "**Time:** about {}. **Rust:** {}.",
            challenge.time(),
            description.rust
        ),
        description.rules.trim().to_owned(),
        "To begin, type this in the course folder:".into(),
        command,
    ];
    for (number, hint) in (1..).zip(&description.hints) {
        parts.push(html::details(
            "class=\"fold\"",
            &format!("Hint {number}"),
            hint,
        ));
    }
    let why = challenge.answer(page.repo)?.why;
    let why = format!(
        "{}\n\n`cargo course diff {name}` prints its code.",
        why.trim()
    );
    parts.push(html::details(
        "class=\"fold\"",
        "How our answer works",
        &why,
    ));
    parts.push(html::done_box(&challenge.id()));
    Ok(parts.join("\n\n") + "\n\n")
}
