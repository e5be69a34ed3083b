//! The `turn` directive: a job for the reader, an example, and help that is folded away.

use anyhow::{Context, Result, ensure};
use checker::check::{Check, Wanted};
use engine::code::puzzle::Puzzle;
use engine::lesson::help::Help;
use engine::step::Step;

use super::boards::Board;
use super::html::{self, escape};
use super::parse::{Directive, Node};
use super::scenes::{self, State};
use super::{Page, diffs};
use crate::checkpoints::find_rule;

pub fn turn(page: &mut Page, directive: &Directive) -> Result<String> {
    const ONLY: &str = "only a step's own chapter has turns";
    let more = page.render(&directive.children);
    let step = page.step(directive)?;
    let listing = page.listing(directive).context(ONLY)??;
    let turn = listing.turn.as_ref().context(ONLY)?;
    let number = listing.checkpoint;
    let rules = page.rules()?;
    let rule = turn.rule().map(|name| find_rule(rules, name)).transpose()?;

    let attributes = diffs::listing_attributes(step, listing);
    let mut parts = vec![turn.job.trim().to_owned(), more];
    if !turn.stub.is_empty() {
        parts.push("Type this first. Then write your code in place of the `TODO`.".into());
        parts.push(diffs::listings(&attributes, &turn.stub));
    }
    let is_example = |node: &Node| matches!(node, Node::Fence(_) | Node::Code(_));
    if !directive.children.iter().any(is_example) {
        parts.push(example(page, step, rule)?);
    }
    let judge = match rule {
        Some(rule) if rule.is_exact() => format!(
            "the rule `{}`, which only `learn` and the playground try",
            rule.name
        ),
        Some(rule) => format!("the rule `{}`", rule.name),
        None => "running the tests".into(),
    };
    parts.push(html::element(
        "p",
        "watch",
        &html::inline(&format!(
            "Checkpoint {number} judges your code by {judge}. Any way of writing it that works is \
             right."
        )),
    ));

    let hints = turn.hints(rule);
    ensure!(
        hints.iter().filter(|hint| !hint.text.is_empty()).count() == 2,
        "a turn needs two hints: its rule's and one of its own, or two of its own"
    );
    let answer = diffs::listings(&attributes, &listing.edits);
    parts.push(help_folds(&hints, &turn.lines, &answer, &turn.brief.why)?);

    Ok(format!(
        "<section class=\"your-turn\" data-step=\"{name}\" id=\"turn-{number}\" \
         data-checkpoint=\"{number}\" data-done=\"{id}\" aria-labelledby=\"turn-{number}-aim\">\
         <p class=\"aim\" id=\"turn-{number}-aim\"><a class=\"tag\" href=\"#turn-{number}\">Your turn</a> \
         {title}, in <code>{path}</code></p><div class=\"body\">\n\n{body}\n\n</div></section>",
        name = step.name(),
        id = escape(&turn.id),
        title = html::inline(&(turn.title[..1].to_uppercase() + &turn.title[1..])),
        path = escape(&turn.path),
        body = parts.join("\n\n"),
    ))
}

/// The four levels of help, each in a fold. `runs` are the lines of our `answer`.
pub fn help_folds(hints: &[Help], runs: &[Vec<String>], answer: &str, why: &str) -> Result<String> {
    let fold = |title: &str, text: &str| html::details("class=\"fold help\"", title, text);
    let mut folds: Vec<String> = hints.iter().map(|it| fold(&it.title, &it.text)).collect();
    let puzzles: String = Puzzle::all(runs).iter().map(puzzle).collect();
    ensure!(!puzzles.is_empty(), "its code is too short to shuffle");
    folds.push(fold("Our lines, shuffled", &puzzles));
    let answer = format!("{answer}\n\n{}", why.trim());
    folds.push(html::details(
        "class=\"fold help solution\"",
        "Our code",
        &answer,
    ));
    Ok(folds.join("\n\n"))
}

/// A rule's scene, between the game as it is before and after.
fn example(page: &Page, step: Step, rule: Option<&Check>) -> Result<String> {
    const NONE: &str = "no scene gives this turn an example, so write one in a fence";
    let (rule, game) = rule.zip(step.game).context(NONE)?;
    let Wanted::Output(shows) = &rule.wanted else {
        anyhow::bail!(NONE);
    };
    let style = page.board_style(game);
    let mut states = scenes::states(&style, shows, "After");
    if let Some(rows) = rule.script.first_board() {
        let fields = rule.script.setting_up().map(|line| line.text.as_str());
        let before = State {
            heading: "Before".into(),
            ..State::at_start(Board::whole(&style, &rows).with_fields(fields))
        };
        states.insert(0, before);
    }
    let text = escape(&rule.script.body());
    let text = format!("<pre class=\"scene-text\" tabindex=\"0\">{text}</pre>");
    Ok(format!(
        "<figure class=\"example\"><figcaption>For example: {}</figcaption>\
         <div class=\"panels\">{}{}</div></figure>",
        html::inline(&rule.rule()),
        scenes::panels(states),
        html::panel("The scene that tests it", &text),
    ))
}

/// `theme/turns.js` lets the reader move the pieces. `data-place` is where each belongs.
fn puzzle(puzzle: &Puzzle) -> String {
    let item = |at: usize| {
        let code = escape(&puzzle.pieces[at]).replace('\n', "&#10;");
        format!("<li data-place=\"{at}\"><pre>{code}</pre></li>")
    };
    let items: String = puzzle.shuffled().into_iter().map(item).collect();
    format!("<p>Put these in order.</p><ol class=\"shuffled\">{items}</ol>")
}
