//! `checkpoint`: run it, what to see, which warnings to expect, and the way back.

use anyhow::{Context, Result, bail};
use course::assignment::checks;
use course::checkpoint::Checkpoint;
use course::checkpoint::claim::{Play, Sight};
use course::checkpoint::record::{self, Record};
use course::names;
use course::step::{self, Step};

use super::Page;
use super::html::{self, escape};
use super::parse::{Directive, Node};
use crate::checkpoints::picture_path;

pub fn checkpoint(page: &mut Page, directive: &Directive) -> Result<String> {
    let chapter = page.chapter.clone();
    let chapter = chapter.context("only a step's chapter has checkpoints")?;
    let mut all = chapter.checkpoints.iter();
    let Some(checkpoint) = all.find(|it| it.page == page.path && it.line == directive.line) else {
        page.listing(directive).transpose()?;
        bail!("a checkpoint belongs to its chapter's own step");
    };
    let (step, number, count) = (chapter.step, checkpoint.number, chapter.checkpoints.len());
    let remedy = format!(
        "`cargo course checkpoints {} --write` makes it",
        step.name()
    );
    let records = record::load(page.repo, step)?;
    let record = records.get(number - 1).filter(|_| records.len() == count);
    let record =
        record.with_context(|| format!("{} is missing or stale; {remedy}", record::path(step)))?;

    let mut text = String::new();
    let is_scene = |node: &Node| matches!(node, Node::Code(code) if code.starts_with("```scene"));
    for nodes in directive.children.split(is_scene) {
        text += &page.render(nodes);
    }
    let (mut test, mut result, mut picture) = (None, String::new(), String::new());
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
            let rules = checks::ours(page.repo, step)?;
            let rule = rules.iter().find(|rule| rule.name == *name);
            let known = || rules.iter().map(|rule| &rule.name);
            let rule = rule.ok_or_else(|| names::unknown("rule", name, known()))?;
            test = Some(format!("cargo test {name}"));
            result = format!(
                "<p class=\"holds\">This rule now holds: {}</p>",
                html::inline(&rule.rule())
            );
        }
        Sight::Test(name) => {
            test = Some("cargo test".to_owned());
            result = format!(
                "<p class=\"holds\"><code>{}</code> now passes.</p>",
                escape(name)
            );
        }
        Sight::Compiles => {}
    }
    let mut run = "Run it in your project: `cargo run`".to_owned();
    if let Some(test) = test {
        run += &format!(" to play, and `{test}` to test");
    }
    Ok(format!(
        "<section class=\"checkpoint\" id=\"{anchor}\" data-step=\"{name}\" data-checkpoint=\"{number}\" \
         data-checkpoints=\"{count}\" data-added=\"{added}\" aria-labelledby=\"{anchor}-aim\">\
         <p class=\"aim\" id=\"{anchor}-aim\"><a class=\"tag\" href=\"#{anchor}\">Checkpoint {number} of {count}</a> {aim}</p>\
         <div class=\"body\"><div class=\"how\"><p class=\"run\">{run}</p>\n\n\
         {text}\n\n{result}{warnings}</div>{picture}</div>{lost}</section>",
        anchor = checkpoint.anchor(),
        name = step.name(),
        added = checkpoint.added,
        aim = html::inline(&checkpoint.aim),
        run = html::inline(&run),
        warnings = warnings(record) + &broken_rules(page, step, record, &records[count - 1])?,
        lost = way_back(step, checkpoint),
    ))
}

fn warnings(record: &Record) -> String {
    if record.warnings.is_empty() {
        return "<p class=\"warnings\">Expect no warnings.</p>".into();
    }
    let items = record.warnings.iter().map(|warning| {
        let file = escape(step::short_path(&warning.file));
        format!(
            "<li>{} <span class=\"file\">({file})</span></li>",
            html::inline(&warning.text)
        )
    });
    let them = match record.warnings.len() {
        1 => "it",
        _ => "them",
    };
    format!(
        "<div class=\"warnings\"><p>Expect {}. You can ignore {them}: we fix {them} later in this step.</p><ul>{}</ul></div>",
        names::count(record.warnings.len(), "warning"),
        items.collect::<String>()
    )
}

/// Names the rules of earlier steps that our own code breaks for a while, so that no reader hunts for a slip.
fn broken_rules(page: &Page, step: Step, record: &Record, last: &Record) -> Result<String> {
    if last.rules.iter().all(|rule| record.rules.contains(rule)) {
        return Ok(String::new());
    }
    let rules = checks::ours(page.repo, step)?;
    let broken = rules.iter().filter(|rule| {
        let is_old = rule.first_step().is_some_and(|first| first < step.number);
        is_old && !record.rules.contains(&rule.name)
    });
    let names = Vec::from_iter(broken.map(|rule| format!("<code>{}</code>", escape(&rule.name))));
    if names.is_empty() {
        return Ok(String::new());
    }
    Ok(format!(
        "<details class=\"broken\"><summary>For now, <code>cargo test</code> also fails {} of earlier \
         steps</summary><p>So does our code, until later in this step, so ignore the test's advice about: {}.</p></details>",
        names::count(names.len(), "rule"),
        names.join(", ")
    ))
}

fn way_back(step: Step, checkpoint: &Checkpoint) -> String {
    let flag = format!("--checkpoint {}", checkpoint.number);
    let command = |words: String| {
        format!("<pre><code class=\"language-text\">cargo course {words} {flag}</code></pre>")
    };
    let mut html = format!(
        "<details class=\"lost\"><summary>Lost?</summary><p>In the course's folder, with your project's \
         folder in place of <code>DIR</code>, this shows how your code differs from ours:</p>{}",
        command(format!("diff {} DIR", step.name()))
    );
    if step.game.is_some() {
        html += "<p>This keeps a copy of your code, and gives you ours as it stands here:</p>";
        html += &command("catch-up DIR".into());
    } else {
        html +=
            "<p>This puts our code, as it stands here, in a new folder. Yours is left alone:</p>";
        html += &command(format!("start {} ../{}2", step.name(), step::OWN_PROJECT));
    }
    html + "</details>"
}
