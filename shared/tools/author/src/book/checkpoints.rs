//! The `checkpoint` directive: how to run it, what to see, which warnings to expect, and help.

use anyhow::{Context, Result, bail, ensure};
use engine::checkpoint::Checkpoint;
use engine::checkpoint::claim::{Play, Sight};
use engine::checkpoint::record::{self, Record};
use engine::names;
use engine::step::{self, Step};
use engine::task::gaps::Judge;

use super::Page;
use super::html::{self, escape};
use super::parse::{Directive, Node};
use crate::checkpoints::{find_rule, picture_path};

pub fn checkpoint(page: &mut Page, directive: &Directive) -> Result<String> {
    let chapter = page.chapter.clone();
    let chapter = chapter.context("only a step's chapter has checkpoints")?;
    let mut all = chapter.checkpoints.iter();
    let Some(checkpoint) = all.find(|it| it.page == page.path && it.line == directive.line) else {
        page.listing(directive).transpose()?;
        bail!("a checkpoint belongs to its chapter's own step");
    };
    let step = chapter.step;
    let number = checkpoint.number;
    let count = chapter.checkpoints.len();
    let name = step.name();
    let remedy = format!("`cargo course checkpoints {name} --write` makes it");
    let records = record::load(page.repo, step)?;
    ensure!(
        records.len() == count,
        "{} is missing or stale; {remedy}",
        record::path(step)
    );
    let record = &records[number - 1];

    let mut text = String::new();
    let is_scene = |node: &Node| matches!(node, Node::Code(code) if code.starts_with("```scene"));
    for nodes in directive.children.split(is_scene) {
        text += &page.render(nodes);
    }
    let mut run = "Run it in your project: `cargo run`".to_owned();
    let mut result = String::new();
    let mut picture = String::new();
    let claim = &checkpoint.claim;
    match &claim.sight {
        Sight::Picture => {
            let alt = directive.option("alt").unwrap_or(&checkpoint.aim);
            let image = html::image(page, &picture_path(step, number), alt, &remedy)?;
            let is_prepared = !matches!(claim.play, Play::Nothing);
            let caption = html::picture_caption(claim.crop.is_some(), is_prepared);
            picture = format!("<div class=\"sight\">{image}{caption}</div>");
        }
        Sight::Prints(_) => {
            let lines = html::terminal(&record.printed.join("\n"));
            result = format!("<p class=\"heading\">Ours printed</p>{lines}");
        }
        Sight::Rule(name) => {
            let rules = page.rules()?;
            let rule = find_rule(rules, name)?;
            if !rule.is_exact() {
                run += &format!(" to play, and `cargo test {name}` to test");
            }
            let rule = html::inline(&rule.rule());
            result = html::element("p", "holds", &format!("This rule now holds: {rule}"));
        }
        Sight::Test(name) => {
            run += " to play, and `cargo test` to test";
            let turn = checkpoint.turn.as_ref();
            // Whoever writes the tests chooses their names.
            let sentence = if turn.is_some_and(|it| matches!(it.brief.judge, Judge::Catches(_))) {
                "Your tests now pass.".to_owned()
            } else {
                format!("<code>{}</code> now passes.", escape(name))
            };
            result = html::element("p", "holds", &sentence);
        }
        Sight::Compiles => {}
    }
    Ok(format!(
        "<section class=\"checkpoint\" id=\"{anchor}\" data-step=\"{name}\" \
         data-checkpoint=\"{number}\" data-checkpoints=\"{count}\" data-added=\"{added}\" \
         aria-labelledby=\"{anchor}-aim\"><p class=\"aim\" id=\"{anchor}-aim\">\
         <a class=\"tag\" href=\"#{anchor}\">Checkpoint {number} of {count}</a> {aim}</p>\
         <div class=\"body\"><div class=\"how\">{run}\n\n\
         {text}\n\n{result}{warnings}</div>{picture}</div>{lost}</section>",
        anchor = checkpoint.anchor(),
        added = checkpoint.added,
        aim = html::inline(&checkpoint.aim),
        run = run_line(step, &run),
        warnings = warnings(record) + &broken_rules(page, step, record, &records[count - 1])?,
        lost = lost_help(step, checkpoint),
    ))
}

/// The workbench runs the steps of a game, and not the stages of "On your own".
fn run_line(step: Step, text: &str) -> String {
    let line = html::element("p", "run", &html::inline(text));
    match step.game {
        Some(_) => html::in_workbench(&line, "Press Run."),
        None => line,
    }
}

fn warnings(record: &Record) -> String {
    if record.warnings.is_empty() {
        return "<p class=\"warnings\">Expect no warnings.</p>".into();
    }
    let items = record.warnings.iter().map(|warning| {
        let file = escape(step::short_path(&warning.file));
        let text = html::inline(&warning.text);
        format!("<li>{text} <span class=\"file\">({file})</span></li>")
    });
    let them = match record.warnings.len() {
        1 => "it",
        _ => "them",
    };
    format!(
        "<div class=\"warnings\"><p>Expect {}. You can ignore {them}: \
         we fix {them} later in this step.</p><ul>{}</ul></div>",
        names::count(record.warnings.len(), "warning"),
        items.collect::<String>()
    )
}

/// Names the rules of earlier steps that our own code breaks for a while, so that no reader hunts
/// for a slip.
fn broken_rules(page: &Page, step: Step, record: &Record, last: &Record) -> Result<String> {
    if last.rules.iter().all(|rule| record.rules.contains(rule)) {
        return Ok(String::new());
    }
    let rules = page.rules()?;
    let broken = rules.iter().filter(|rule| {
        let is_old = rule.first_step().is_some_and(|first| first < step.number);
        is_old && !record.rules.contains(&rule.name)
    });
    let names: Vec<_> = broken
        .map(|rule| format!("<code>{}</code>", escape(&rule.name)))
        .collect();
    if names.is_empty() {
        return Ok(String::new());
    }
    Ok(format!(
        "<details class=\"broken\" data-workbench><summary>For now, <code>cargo test</code> also \
         fails {} of earlier steps</summary><p>Our code fails in the same way until later in this \
         step, so ignore the test's advice about: {}.</p></details>",
        names::count(names.len(), "rule"),
        names.join(", ")
    ))
}

/// The "Lost?" fold, with the commands that compare with the checkpoint and restore it.
fn lost_help(step: Step, checkpoint: &Checkpoint) -> String {
    let flag = format!("--checkpoint {}", checkpoint.number);
    let command = |words: String| html::code_block(&format!("cargo course {words} {flag}"));
    let mut html = format!(
        "<details class=\"lost\"><summary>Lost?</summary><p>In the course's folder, with your \
         project's folder in place of <code>DIR</code>, \
         this shows how your code differs from ours:</p>{}",
        command(format!("diff {} DIR", step.name()))
    );
    if step.game.is_some() {
        html += "<p>This keeps a copy of your code, and gives you our code for this \
            checkpoint:</p>";
        html += &command("catch-up DIR".into());
    } else {
        html += "<p>This puts our code for this checkpoint in a new folder. Your code is not \
             changed:</p>";
        html += &command(format!("start {} ../{}2", step.name(), step::OWN_PROJECT));
    }
    html + "</details>"
}
