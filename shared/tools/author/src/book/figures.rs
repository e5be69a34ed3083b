//! The `frames` and `figure` directives, and boards written in a fence.

use anyhow::{Context, Result, bail, ensure};

use super::Page;
use super::boards::Board;
use super::html::{self, escape};
use super::parse::{Directive, Fence, Node};
use engine::names;

/// Figures' scripts and styles.
const FOLDER: &str = "book/src/figures";

pub(super) fn fence(page: &mut Page, fence: &Fence) -> Result<String> {
    let board = board(page, fence)?.html(page.in_figure);
    Ok(html::element("div", "boards", &board))
}

fn board(page: &Page, fence: &Fence) -> Result<Board> {
    ensure!(!fence.is_wrong, "a `wrong` board belongs inside `predict`");
    let named = fence.game.as_ref().map(|name| page.repo.game(name));
    let game = named.transpose()?.or(page.game);
    let game = game.context("name the game after `board`, as in ```board GAME")?;
    Board::written(&page.board_style(game), &fence.text)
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
            _ => bail!("`frames` holds only `board` fences; put a frame's words in its `caption`"),
        }
    }
    ensure!(frames.len() > 1, "`frames` needs at least two boards");
    let boards = html::element("div", "boards", &frames.concat());
    Ok(figure_html("data-frames", &directive.text(0), &boards))
}

pub fn figure(page: &mut Page, directive: &Directive) -> Result<String> {
    let name = directive.first("its script's name")?;
    let scripts = page.repo.names(FOLDER, "js");
    if !scripts.iter().any(|script| script == name) {
        return Err(names::unknown("figure", name, scripts));
    }
    let mut attributes = format!("data-figure=\"{}\"", escape(name));
    if page.repo.path(&format!("{FOLDER}/{name}.css")).is_file() {
        attributes += " data-style";
    }
    page.in_figure = true;
    let still = page.render(&directive.children);
    page.in_figure = false;
    ensure!(
        !still.trim().is_empty(),
        "put something in the block, for print and for readers with scripts off"
    );
    Ok(figure_html(&attributes, &directive.text(1), &still))
}

/// An interactive figure. `still` is what shows in print, or until its script runs.
fn figure_html(attributes: &str, title: &str, still: &str) -> String {
    let title = if title.is_empty() {
        String::new()
    } else {
        format!("<figcaption>{}</figcaption>", html::inline(title))
    };
    format!(
        "<figure class=\"workable\" {attributes}>{title}\
         <div class=\"still\">\n\n{still}\n\n</div></figure>"
    )
}
