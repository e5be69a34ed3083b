//! `frames` and `figure`, and boards written in a fence.

use anyhow::{Context, Result, ensure};

use super::Page;
use super::boards::Board;
use super::html::{self, escape};
use super::parse::{Directive, Fence, Node};
use course::names;

/// Figures' scripts and styles.
const FOLDER: &str = "book/src/figures";

pub(super) fn fence(page: &mut Page, fence: &Fence) -> Result<String> {
    Ok(format!(
        "<div class=\"boards\">{}</div>",
        board(page, fence)?.html(page.in_figure)
    ))
}

fn board(page: &Page, fence: &Fence) -> Result<Board> {
    ensure!(!fence.is_wrong, "a `wrong` board belongs inside `predict`");
    let game = match &fence.game {
        Some(name) => page.repo.game(name)?,
        None => page
            .game
            .context("name the game after `board`, as in ```board GAME")?,
    };
    Board::written(game, &fence.text)
}

pub fn frames(page: &mut Page, directive: &Directive) -> Result<String> {
    let mut frames = Vec::new();
    for node in &directive.children {
        match node {
            Node::Fence(fence) => {
                let board =
                    board(page, fence).with_context(|| format!("on line {}", fence.line))?;
                frames.push(board.html(false));
            }
            Node::Prose(line) if line.trim().is_empty() => {}
            _ => anyhow::bail!(
                "`frames` holds only `board` fences; put a frame's words in its `caption`"
            ),
        }
    }
    ensure!(frames.len() > 1, "`frames` needs at least two boards");
    Ok(workable(
        "data-frames",
        &directive.text(0),
        &format!("<div class=\"boards\">{}</div>", frames.concat()),
    ))
}

pub fn figure(page: &mut Page, directive: &Directive) -> Result<String> {
    let name = directive.first("its script's name")?;
    let scripts = page.repo.names(FOLDER, "js");
    if !scripts.iter().any(|script| script == name) {
        return Err(names::unknown("figure", name, scripts));
    }
    let has_style = page.repo.path(&format!("{FOLDER}/{name}.css")).is_file();
    let attributes = format!(
        "data-figure=\"{}\"{}",
        escape(name),
        if has_style { " data-style" } else { "" }
    );
    page.in_figure = true;
    let still = page.render(&directive.children);
    page.in_figure = false;
    ensure!(
        !still.trim().is_empty(),
        "put something in the block, for print and for readers with scripts off"
    );
    Ok(workable(&attributes, &directive.text(1), &still))
}

fn workable(attributes: &str, title: &str, still: &str) -> String {
    let title = if title.is_empty() {
        String::new()
    } else {
        format!("<figcaption>{}</figcaption>", html::inline(title))
    };
    format!(
        "<figure class=\"workable\" {attributes}>{title}<div class=\"still\">\n\n{still}\n\n</div></figure>"
    )
}
