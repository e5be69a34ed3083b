//! The `question`, `predict`, `note` and `fold` directives.

use anyhow::{Context, Result, ensure};

use super::boards::{self, Board};
use super::parse::{Directive, Node};
use super::scenes::TestScene;
use super::{Page, exercises, html, terms};
use engine::hash::fnv1a;
use engine::scene;

pub fn note(page: &mut Page, directive: &Directive) -> Result<String> {
    directive.first("a title")?;
    let title = html::inline(&directive.text(0));
    let summary = format!("<span class=\"tag\">Rust</span> {title}");
    let text = page.render(&directive.children) + &exercises::links_of_note(page, directive)?;
    let id = terms::anchor(directive);
    let attributes = format!("id=\"{id}\" class=\"fold note\" open");
    Ok(html::details(&attributes, &summary, &text))
}

pub fn fold(page: &mut Page, directive: &Directive) -> Result<String> {
    directive.first("a title")?;
    let title = html::inline(&directive.text(0));
    let text = page.render(&directive.children);
    Ok(html::details("class=\"fold\"", &title, &text))
}

struct Choice {
    is_right: bool,
    markdown: String,
}

pub fn question(page: &mut Page, directive: &Directive) -> Result<String> {
    let nodes = &directive.children;
    let first = nodes.iter().position(|node| parse_choice(node).is_some());
    let first =
        first.context("a question needs choices, each a line that begins `- [ ]` or `- [x]`")?;
    let (mut choices, length) = parse_choices(&nodes[first..]);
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
            let reply = html::element("span", "reply", &text[at + 4..]);
            choice.markdown = format!("{} {reply}", &text[..at]);
        }
    }
    let asked = page.render(&nodes[..first]);
    let explanation = page.render(&nodes[first + length..]);
    ensure!(
        !explanation.trim().is_empty(),
        "after the choices and an empty line, explain the answer"
    );
    Ok(multiple_choice(&asked, "choices", choices, &explanation))
}

/// The choices that these nodes begin with, and how many nodes they take.
fn parse_choices(nodes: &[Node]) -> (Vec<Choice>, usize) {
    let mut choices: Vec<Choice> = Vec::new();
    let mut length = 0;
    for (index, node) in nodes.iter().enumerate() {
        let Node::Prose(line) = node else { break };
        if line.trim().is_empty() {
            continue;
        }
        if let Some(choice) = parse_choice(node) {
            choices.push(choice);
        } else if index == length
            && let Some(last) = choices.last_mut()
        {
            // A choice that is wrapped goes on in the next line.
            last.markdown += &format!(" {}", line.trim());
        } else {
            break;
        }
        length = index + 1;
    }
    (choices, length)
}

fn parse_choice(node: &Node) -> Option<Choice> {
    let Node::Prose(line) = node else { return None };
    let (mark, text) = line.trim().strip_prefix("- [")?.split_once("] ")?;
    let is_right = mark.eq_ignore_ascii_case("x");
    (is_right || mark.trim().is_empty()).then(|| Choice {
        is_right,
        markdown: text.to_owned(),
    })
}

pub fn predict(page: &mut Page, directive: &Directive) -> Result<String> {
    let name = directive.first("a scene")?;
    let checkpoints = page.chapter.iter().flat_map(|it| &it.checkpoints);
    let mut turns = checkpoints.flat_map(|it| &it.turn);
    ensure!(
        turns.all(|turn| turn.rule() != Some(name)),
        "a turn of this chapter has `{name}` as its rule, so the reader has seen the answer"
    );
    let test = TestScene::load(page, directive)?;
    let answer = test.last_board(&test.shows);
    let mut boards = vec![answer.context("that scene prints no board")?];
    let mut explanation = String::new();
    for node in &directive.children {
        match node {
            Node::Fence(fence) if fence.is_wrong => {
                let wrong = Board::written(&test.style, &fence.text)?.filled_out();
                let which = format!("the `wrong` board on line {}", fence.line);
                ensure!(wrong != boards[0], "{which} is the right answer");
                ensure!(!boards.contains(&wrong), "{which} is a repeat");
                boards.push(wrong);
            }
            node => explanation += &page.render(std::slice::from_ref(node)),
        }
    }
    // What the scene prints in the other steps makes likely wrong answers.
    let steps = test.style.game.steps().into_iter();
    let snapshots = steps.filter_map(|step| test.scene.snapshot(page.repo, step).ok());
    let others = snapshots.filter_map(|printed| test.last_board(&scene::shows(&printed)));
    for other in others.chain(test.start()) {
        if boards.len() < 3 && !boards.contains(&other) {
            boards.push(other);
        }
    }
    ensure!(
        boards.len() > 1,
        "give this question a wrong board, in a fence marked `wrong`"
    );

    let mut start = test.start();
    boards::trim(boards.iter_mut().chain(&mut start));
    let start = start.map(|start| html::panel("At the start", &start.html(false)));
    let title = "What will this board look like at the end of the scene?";
    let asked = test.figure(title, &start.unwrap_or_default());
    let choices = boards.iter().enumerate().map(|(index, board)| Choice {
        is_right: index == 0,
        markdown: board.html(false),
    });
    let class = "choices of-boards";
    Ok(multiple_choice(
        &asked,
        class,
        choices.collect(),
        &explanation,
    ))
}

/// A lettered list and a folded answer, which the page's script makes self-marking.
fn multiple_choice(
    asked: &str,
    class: &str,
    mut choices: Vec<Choice>,
    explanation: &str,
) -> String {
    // The order owes nothing to the author's habits, and is the same in every build.
    choices.sort_by_cached_key(|choice| fnv1a(choice.markdown.bytes().chain(asked.bytes())));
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
        "<div class=\"question\">\n\n{asked}\n\n\
         <ul class=\"{class}\">\n{list}</ul>\n\n{answer}\n\n</div>"
    )
}
