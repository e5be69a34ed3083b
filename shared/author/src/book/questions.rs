//! `question` and `predict`, and the plain folds `note` and `fold`.

use anyhow::{Context, Result, ensure};

use super::boards::{self, Board};
use super::parse::{Directive, Node};
use super::scenes::Played;
use super::{Page, html};
use course::scene::{self, Shown};

pub fn note(page: &mut Page, directive: &Directive) -> Result<String> {
    directive.first("a title")?;
    let summary = format!(
        "<span class=\"tag\">Rust</span> {}",
        html::inline(&directive.text(0))
    );
    Ok(html::details(
        "class=\"fold note\" open",
        &summary,
        &page.render(&directive.children),
    ))
}

pub fn fold(page: &mut Page, directive: &Directive) -> Result<String> {
    directive.first("a title")?;
    Ok(html::details(
        "class=\"fold\"",
        &html::inline(&directive.text(0)),
        &page.render(&directive.children),
    ))
}

struct Choice {
    is_right: bool,
    markdown: String,
}

pub fn question(page: &mut Page, directive: &Directive) -> Result<String> {
    let nodes = &directive.children;
    let first = nodes.iter().position(|node| choice(node).is_some());
    let first =
        first.context("a question needs choices, each a line that begins `- [ ]` or `- [x]`")?;
    let (mut choices, mut end) = (Vec::<Choice>::new(), first);
    for (index, node) in nodes.iter().enumerate().skip(first) {
        match (choice(node), node, choices.last_mut()) {
            (Some(choice), ..) => choices.push(choice),
            (_, Node::Prose(line), _) if line.trim().is_empty() => continue,
            // A choice that is wrapped goes on in the next line.
            (_, Node::Prose(line), Some(last)) if index == end => {
                last.markdown += &format!(" {}", line.trim())
            }
            _ => break,
        }
        end = index + 1;
    }
    let right = choices.iter().filter(|choice| choice.is_right).count();
    ensure!(
        right == 1 && choices.len() > 1,
        "a question needs one `- [x]` choice, and at least one `- [ ]`"
    );
    for choice in &mut choices {
        page.words += choice.markdown.split_whitespace().count();
        // A `//` within backticks is code, and does not start the reply.
        let text = &choice.markdown;
        let mut marks = text.match_indices(" // ").map(|(at, _)| at);
        if let Some(at) = marks.find(|&at| text[..at].matches('`').count().is_multiple_of(2)) {
            choice.markdown = format!(
                "{} <span class=\"reply\">{}</span>",
                &text[..at],
                &text[at + 4..]
            );
        }
    }
    let (asked, explanation) = (page.render(&nodes[..first]), page.render(&nodes[end..]));
    ensure!(
        !explanation.trim().is_empty(),
        "after the choices and an empty line, explain the answer"
    );
    Ok(marked(&asked, "choices", choices, &explanation))
}

fn choice(node: &Node) -> Option<Choice> {
    let Node::Prose(line) = node else { return None };
    let (mark, text) = line.trim().strip_prefix("- [")?.split_once("] ")?;
    let is_right = mark.eq_ignore_ascii_case("x");
    (is_right || mark.trim().is_empty()).then(|| Choice {
        is_right,
        markdown: text.to_owned(),
    })
}

pub fn predict(page: &mut Page, directive: &Directive) -> Result<String> {
    let played = Played::load(page, directive)?;
    let last_board = |shows: &[Shown]| {
        shows
            .iter()
            .rev()
            .find_map(|shown| Some(Board::whole(played.game, &shown.board()?)))
    };
    let mut boards = vec![last_board(&played.shows).context("that scene prints no board")?];
    let mut explanation = String::new();
    for node in &directive.children {
        match node {
            Node::Fence(fence) if fence.is_wrong => {
                let wrong = Board::written(played.game, &fence.text)?.filled_out();
                ensure!(
                    wrong != boards[0],
                    "the `wrong` board on line {} is the right answer",
                    fence.line
                );
                ensure!(
                    !boards.contains(&wrong),
                    "the `wrong` board on line {} is a repeat",
                    fence.line
                );
                boards.push(wrong);
            }
            node => explanation += &page.render(std::slice::from_ref(node)),
        }
    }
    let snapshots = played
        .game
        .steps()
        .into_iter()
        .filter_map(|step| played.scene.snapshot(page.repo, step).ok());
    for other in snapshots
        .filter_map(|printed| last_board(&scene::shows(&printed)))
        .chain(played.start())
    {
        if boards.len() < 3 && !boards.contains(&other) {
            boards.push(other);
        }
    }
    ensure!(
        boards.len() > 1,
        "give this question a wrong board, in a fence marked `wrong`"
    );

    let mut start = played.start();
    boards::trim(boards.iter_mut().chain(&mut start));
    let start = start.map(|start| html::panel("At the start", &start.html(false)));
    let asked = played.figure(
        "What will this board look like at the end of the scene?",
        &start.unwrap_or_default(),
    );
    let choices = boards.iter().enumerate().map(|(index, board)| Choice {
        is_right: index == 0,
        markdown: board.html(false),
    });
    Ok(marked(
        &asked,
        "choices of-boards",
        choices.collect(),
        &explanation,
    ))
}

/// A lettered list and a folded answer, which the page's script makes self-marking.
fn marked(asked: &str, class: &str, mut choices: Vec<Choice>, explanation: &str) -> String {
    // The order owes nothing to the author's habits, and is the same in every build.
    choices.sort_by_cached_key(|choice| {
        let bytes = choice.markdown.bytes().chain(asked.bytes());
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    });
    let mut list = String::new();
    let mut answer = String::new();
    for (choice, letter) in choices.iter().zip('A'..) {
        let right = if choice.is_right { " data-right" } else { "" };
        list += &format!(
            "<li{right}><span class=\"letter\">{letter}</span><div>\n\n{}\n\n</div></li>\n",
            choice.markdown
        );
        if choice.is_right {
            answer = format!("**The answer is {letter}.**\n\n{explanation}");
        }
    }
    let answer = html::details("class=\"fold solution\"", "The answer", &answer);
    format!(
        "<div class=\"question\">\n\n{asked}\n\n<ul class=\"{class}\">\n{list}</ul>\n\n{answer}\n\n</div>"
    )
}
